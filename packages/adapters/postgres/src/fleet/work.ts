import { checkOptions, checkValue, is, sleep, systemClock } from '@evenkeel/core';
import { classify, toLogRecord } from '@evenkeel/errors';
import type { RunInfo } from '@evenkeel/runtime';
import { within } from '../options.ts';
import { type FleetContext, findRun } from './context.ts';
import { alertIfDead, giveUp } from './dead-letters.ts';
import type { Ticket } from './queue.ts';

/** The same function that `keel.runs.recover` takes. */
export type RunHandler = (run: RunInfo) => unknown;

export interface WorkOptions {
  /** How many runs this process takes at once. Default: 10. */
  concurrency?: number;
  /** Set a run aside once it has crashed this many more times without finishing a call. Default: 3. */
  maxCrashes?: number;
  /**
   * How often the fleet looks for runs that have crashed, or been answered or resolved. One worker does each sweep. At
   * least 1,000. Default: 5,000.
   */
  sweepMs?: number;
}

export async function startWork(
  fleet: FleetContext,
  handler: RunHandler,
  options: WorkOptions,
  closing: AbortSignal,
): Promise<void> {
  checkValue('fleet.work', 'handler', handler, is.fn);
  checkOptions('fleet.work', options, {
    concurrency: within(1, 1_000),
    maxCrashes: is.integer(0),
    sweepMs: within(1_000, 3_600_000),
  });
  const { concurrency = 10, maxCrashes, sweepMs = 5_000 } = options;
  await fleet.queue.serve('exhausted', (ticket) => giveUp(fleet, ticket));
  for (let loop = 0; loop < concurrency; loop++) {
    await fleet.queue.serve('runs', (ticket) => attemptRun(fleet, ticket, handler, maxCrashes));
  }
  void keepSweeping(fleet, sweepMs, closing);
}

async function attemptRun(
  fleet: FleetContext,
  { runId, attempt }: Ticket,
  handler: RunHandler,
  maxCrashes: number | undefined,
): Promise<void> {
  try {
    const reasons = attempt > 1 ? (['failed'] as const) : [];
    const [outcome] = await fleet.runs.recover(handler, { ids: [runId], reasons, maxCrashes });
    if (outcome?.status === 'failed') throw outcome.error;
    if (!outcome) return await checkSameStore(fleet, runId);
    if (outcome.status !== 'skipped') await followUp(fleet, runId);
  } catch (thrown) {
    const error = toLogRecord(classify(thrown));
    fleet.emit({ type: 'fleet.attempt_failed', runId, attempt, error });
    // pg-boss saves what is thrown as jsonb, which should hold no secret and can hold no NUL.
    throw new Error(error.message.toWellFormed().replaceAll('\0', ''));
  }
}

/** A keel with another store would find no run due, and the fleet would stand idle with nothing to show why. */
async function checkSameStore({ runs, store }: FleetContext, runId: string): Promise<void> {
  if ((await runs.list({ limit: 1 })).length > 0 || !(await store.getRun(runId))) return;
  throw new TypeError('openFleet: keel was not made with this store; pass the store to createKeel too');
}

async function followUp(fleet: FleetContext, runId: string): Promise<void> {
  const run = await findRun(fleet, runId);
  if (!run) return;
  // The handler caught what the body threw. Without another attempt the run would be in no queue and on no list.
  if (run.status === 'failed') throw new Error(run.message);
  alertIfDead(fleet, run);
  if (run.status === 'stopped' && run.resumeAt !== undefined) await fleet.queue.add([run]).catch(fleet.report);
}

/** Queues whatever is due and has no job, so that no crash between the store and the queue can strand a run. */
async function keepSweeping(
  { runs, queue, report }: FleetContext,
  sweepMs: number,
  closing: AbortSignal,
): Promise<void> {
  while (!closing.aborted) {
    try {
      if (await queue.claimSweep(sweepMs)) await queue.add(await runs.due());
    } catch (error) {
      if (!closing.aborted) report(error);
    }
    await sleep(sweepMs, systemClock, closing).catch(() => {});
  }
}
