import { randomUUID } from 'node:crypto';
import type { Codec } from '@evenkeel/checkpoint';
import { checkValue, is, merged, type Options, redact, redactValue } from '@evenkeel/core';
import type { Host } from '../host.ts';
import {
  checkIdentity,
  decodeResult,
  decodeValue,
  type Ending,
  encodeValue,
  listSteps,
  loadContents,
  noteNewLife,
  openSession,
  readRunData,
  resumeSession,
  type Session,
} from '../journal.ts';
import { ActiveRun, NO_USAGE } from './active-run.ts';
import { Agent } from './agent.ts';
import { executeRun } from './execute-run.ts';
import { frameworkResults } from './framework-results.ts';
import { RunStoppedError } from './stop.ts';
import { toppedUp } from './top-up.ts';
import type { BaseRunOptions, RunBody, RunResult } from './types.ts';
import { undoRun } from './undo-run.ts';

/** The options that a resume keeps, so that a run picked up by the recovery queue is under the same limits. */
interface Kept {
  budget?: Options;
  allOrNothing?: boolean;
  goal?: string;
}

/** Enough to tell one run from another, and not a whole conversation at each resume. */
const MAX_INPUT_CHARS = 1_000;

const isOver = (status: string): boolean => status === 'completed' || status === 'rolled_back';

/** Starts a run, resumes it, or gives back the result of one that has ended for good. */
export async function openRun<Value>(
  host: Host,
  options: BaseRunOptions<unknown, Value> & Options,
  body: RunBody<Value>,
  isTurn?: true,
): Promise<RunResult<Value>> {
  host.checks.run('keel.run', options);
  checkValue('keel.run', 'body', body, is.fn);
  const { id = randomUUID(), codec = frameworkResults as Codec<Value> } = options;
  const { store, clock, listener: onEvent } = host;
  const { replayGraceMs } = host.options;
  const identity = { input: options.input, tenant: options.tenant, thread: options.thread, isTurn };

  // Read without the lease, so that any number of callers can ask for a finished result at once.
  const known = options.id === undefined ? undefined : await store.getRun(id);
  if (known && isOver(known.status)) {
    const data = readRunData(known);
    checkIdentity(id, data, identity);
    return storedResult(host, id, data.ending, known.status, codec);
  }

  let run: ActiveRun | undefined;
  const onCancel = (message: string): unknown => run?.top?.halt(new RunStoppedError('cancelled', message));
  const cancelHere = (message: string): boolean => !run?.top?.hasSettled && Boolean(onCancel(message));
  const onBroken = (error: unknown): void => run?.fail(error);
  const opened = await openSession(store, id, { clock, onEvent, replayGraceMs, onCancel, onBroken }, identity);
  const { session, created } = opened;
  try {
    if (session.status === 'rolling_back') {
      await resumeSession(opened);
      await undoRun(host, session, session.data.ending, { body });
    }
    if (isOver(session.status)) return await storedResult(host, id, session.data.ending, session.status, codec);

    const { budget, allOrNothing, goal } = keepSettings(session, options);
    const given = merged<Options>({ keepBack: options.wrapUp && true }, host.options.budget, budget, {
      parent: options.budget?.parent,
    });
    const limits = toppedUp(session, given, host.parts.defaultLimits);
    run = new ActiveRun(host, session);
    const top = new Agent(run, { ...options, id, tenant: session.data.tenant, budget: limits, goal });
    run.top = top;
    host.running.set(id, cancelHere);
    // A run can be saved ahead of its first start, for a queue.
    const resumed = !created && (session.status !== 'closed' || session.data.ending.usage !== undefined);
    const life = resumed ? noteNewLife(session, opened.run) : 1;
    if (!created) await resumeSession(opened);
    if (resumed) host.state(host.parts.breakers).probeFatal(session.data.tenant);
    const { retries: _retries, parent: _parent, ...shown } = limits;
    run.emit({
      type: 'run.started',
      resumed,
      life,
      createdAt: opened.run.createdAt,
      input: onEvent && redactValue(run.input, { maxChars: MAX_INPUT_CHARS }),
      goal: onEvent && goal && redact(goal),
      tenant: session.data.tenant,
      limits: shown,
      loopGuard: (options.loop ?? host.options.loop) !== false,
    });
    return await executeRun(top, { ...options, allOrNothing, codec }, body);
  } finally {
    if (host.running.get(id) === cancelHere) host.running.delete(id);
    await session.abandon();
  }
}

const SETTINGS_LABEL = "the run's settings";

export function keptSettings({ settings }: { settings?: string }): Kept {
  return settings === undefined ? {} : (decodeValue(settings, SETTINGS_LABEL) as Kept);
}

function keepSettings(session: Session, { budget, allOrNothing, goal }: Kept): Kept {
  const before = keptSettings(session.data);
  // A parent budget is a live object, which each resume is given again.
  const limits = budget && merged<Options>(before.budget, { ...budget, parent: undefined });
  const kept = merged<Kept>(before, { allOrNothing, goal, budget: limits });
  if (Object.keys(kept).length > 0) session.setSettings(encodeValue(kept, SETTINGS_LABEL));
  return kept;
}

async function storedResult<Value>(
  host: Host,
  id: string,
  ending: Ending,
  status: string,
  codec: Codec<Value>,
): Promise<RunResult<Value>> {
  const { reason = 'cancelled', message = 'The run was rolled back.', usage = NO_USAGE, rollback } = ending;
  const common = { id, steps: listSteps((await loadContents(host.store, id)).entries), usage, replayed: true } as const;
  if (status !== 'completed') return { status: 'stopped', reason, message, rollback, ...common };
  return { status, value: decodeResult({ kind: 'run', name: id }, ending.value, codec) as Value, ...common };
}
