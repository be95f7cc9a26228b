import type { Store } from '@evenkeel/checkpoint';
import type { ExplainOptions } from '@evenkeel/observe';
import type { RunDetails } from '@evenkeel/runtime';
import type { TraceEvent } from '../input/trace-event.ts';
import type { Account } from './account.ts';
import { eventAccount } from './event-account.ts';
import { interventionsOf } from './interventions.ts';
import { toShown } from './shown.ts';
import { RunSorter, type ShownEvent, toShownEvent } from './sort-runs.ts';
import { loadLives } from './stored-lives.ts';

export interface StoredAccountOptions extends ExplainOptions {
  /** The events with the run's id, from any number of traces, each trace's in the order written. */
  events?: Iterable<TraceEvent>;
}

const NOT_KEPT = 'times, arguments, waits or replays, nor a call that a stop or a crash cut off';

/** Of the traced runs with this id, the one that is in the store: not one that was deleted, or ran elsewhere. */
function tracedLives({ createdAt }: RunDetails, events: Iterable<TraceEvent>): ShownEvent[][] {
  const sorter = new RunSorter();
  for (const event of events) sorter.add(event);
  const isIt = ([first]: ShownEvent[]): boolean =>
    first?.createdAt === undefined ? (first?.at ?? 0) >= createdAt : first.createdAt === createdAt;
  const lives: ShownEvent[][] = [];
  for (const event of sorter.runs().findLast(isIt) ?? []) {
    if (event.type === 'run.started' || lives.length === 0) lives.push([]);
    lives.at(-1)?.push(event);
  }
  return lives;
}

const numberOf = (life: { life?: number }[]): number | undefined => life[0]?.life;

/** The account of a run in a store. Each life is told by its trace where there is one, and otherwise by the store. */
export async function storedAccount(
  store: Store,
  run: RunDetails,
  { events = [], storeFlags }: StoredAccountOptions = {},
): Promise<Account> {
  const { lives: stored, spent, hasUnrecordedLives } = await loadLives(store, run);
  const traced = tracedLives(run, events);
  const numbers = new Set(traced.map(numberOf));
  // A trace of an earlier release does not number its lives, so it is taken as it is.
  const untraced = numbers.has(undefined) ? [] : stored.filter((life) => !numbers.has(numberOf(life)));
  const lives = [...traced, ...untraced.map((life) => life.map(toShownEvent))];
  if (untraced.length > 0) lives.sort((one, other) => Number(numberOf(one)) - Number(numberOf(other)));

  const isTimed = traced.length > 0;
  const usage = untraced.includes(stored.at(-1) ?? []) || run.status !== 'running' ? (spent ?? run.usage) : undefined;
  const account = eventAccount(run.id, lives.flat(), { standing: run, usage, storeFlags });
  const gaps = [
    !isTimed && `It is drawn from the store, which keeps no ${NOT_KEPT}.`,
    isTimed &&
      untraced.length > 0 &&
      `No trace has life ${untraced.map(numberOf).join(', ')}. The store keeps no ${NOT_KEPT}.`,
    !isTimed && hasUnrecordedLives && 'It was resumed by an earlier release, which kept no record of its stops.',
    usage && spent && 'Its spend includes what is set aside for calls that have not ended.',
  ].filter((gap) => typeof gap === 'string');
  for (const { callId, idempotencyKey } of run.status === 'running' ? [] : run.inDoubt) {
    const call = account.calls.findLast(({ key }) => key.split('~')[0] === callId);
    if (call) call.notes = [...(call.notes ?? []), `Its idempotency key is ${idempotencyKey}.`];
  }
  const hasRun = run.status !== 'closed' || run.usage !== undefined || account.calls.length > 0;
  return {
    ...account,
    source: isTimed ? 'trace and store' : 'store',
    gaps: [...gaps, ...account.gaps],
    isTimed,
    interventions: interventionsOf(run),
    startedAt: run.createdAt,
    tenant: run.tenant,
    input: toShown(run.input),
    value: toShown(run.value),
    lives: hasRun ? account.lives : [],
  };
}
