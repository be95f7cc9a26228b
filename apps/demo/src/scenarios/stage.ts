import { mkdir } from 'node:fs/promises';
import type { Habits, Job } from '../agent/research.ts';
import type { ToolSettings } from '../agent/tools.ts';
import type { Library } from '../documents/library.ts';
import { type ServiceOptions, type Services, SIMULATED_KEY, startServices } from '../services/services.ts';

/** What the command line asked for. */
export interface Setup {
  library: Library;
  question: string;
  model: string;
  /** Absent for the simulated model. */
  provider?: Pick<Job, 'baseURL' | 'apiKey'>;
  /** This invocation's own output folder. */
  folder: string;
}

/** Keeps a timeline readable, and its waits short. */
const ONE_BY_ONE: Habits = { atOnce: 1, streams: false, notifiesOfEach: false, waitMs: 3_000 };

export interface StageOptions extends ServiceOptions {
  habits?: Habits;
}

/** All that one agent works with. */
export interface Stage {
  job: Job;
  toolSettings: ToolSettings;
  services: Services;
}

/** Starts fresh services for `play`, and closes them after it. */
export async function onStage<Result>(
  { library, question, model, provider, folder }: Setup,
  { habits = ONE_BY_ONE, ...options }: StageOptions,
  play: (stage: Stage) => Promise<Result>,
): Promise<Result> {
  await mkdir(folder, { recursive: true });
  const services = await startServices(library, options);
  const endpoint = provider ?? { baseURL: `${services.url}/v1`, apiKey: SIMULATED_KEY };
  const job = { ...habits, question, contents: library.contents(question), folder, model, ...endpoint };
  const toolSettings = { docs: library.folder, folder, servicesUrl: services.url, hasCache: Boolean(options.cache) };
  return play({ job, toolSettings, services }).finally(services.close);
}
