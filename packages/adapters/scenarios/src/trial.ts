import { createKeel, type Keel, type RunOptions, type Store, type Usage } from 'evenkeel';
import { z } from 'zod';
import type { Driver, Mode, Task, TaskTool } from './driver.ts';

export const RUN_ID = 'scenario';

const QUICK = { retry: { baseDelayMs: 1 } };
/** `heal`, with waits that a test can afford. */
export const HEALING = { ...QUICK, heal: { waitMs: 50 } };

export interface Ending {
  /** `completed`, the reason of a stop, or `threw` and the error's name. */
  ending: string;
  text?: string;
  usage?: Usage;
}

type Plan = Pick<Task, 'baseUrl' | 'tools'> &
  Partial<Pick<Task, 'subAgent' | 'maxSteps' | 'signal' | 'folder' | 'onApproval'>>;

/** One framework in one mode. Each `attempt` has the same run id, so a second one resumes the first. */
export class Trial {
  readonly driver: Driver;
  readonly mode: Mode;
  readonly keel: Keel | undefined;

  constructor(driver: Driver, mode: Mode, store?: Store) {
    this.driver = driver;
    this.mode = mode;
    this.keel = mode.guarded ? createKeel({ store, ...(mode.options ?? QUICK) }) : undefined;
  }

  async attempt(plan: Plan, options?: Pick<RunOptions, 'budget' | 'signal'>): Promise<Ending> {
    const { driver, keel, mode } = this;
    const task: Task = {
      model: 'gpt-4o-mini',
      prompt: 'Do the task.',
      maxSteps: 30,
      streamRetries: 2,
      stream: mode.stream,
      keel,
      ...plan,
    };
    try {
      if (!keel) return { ending: 'completed', text: await driver.run(task) };
      const result = await keel.run({ id: RUN_ID, ...options }, () => driver.run(task));
      const { usage } = result;
      return result.status === 'completed'
        ? { ending: 'completed', text: result.value, usage }
        : { ending: result.reason, usage };
    } catch (thrown) {
      return { ending: `threw ${(thrown as Error).name}` };
    }
  }
}

/** The agent's last words are those that the model says only when the task is done. A restarted stream may precede them. */
export const isDone = ({ text }: Ending): boolean => text?.endsWith('All done.') ?? false;

/** A tool that takes `{ query: string }`, and counts how often its code runs. */
export function countedTool(
  name: string,
  run: TaskTool['run'],
  guard: TaskTool['guard'] = { effect: 'read' },
): TaskTool & { runs: number } {
  const tool = {
    name,
    guard,
    input: z.object({ query: z.string() }),
    runs: 0,
    run: (...args: Parameters<TaskTool['run']>): unknown => {
      tool.runs++;
      return run(...args);
    },
  };
  return tool;
}
