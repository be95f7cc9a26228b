import type { Carried } from '@evenkeel/budget';
import type { Store } from '@evenkeel/checkpoint';
import {
  decodeValue,
  type EarlierLives,
  type Entry,
  listSteps,
  loadContents,
  readEarlierLives,
  readRunData,
} from '@evenkeel/checkpoint/internal';
import type { RunDetails, Usage } from '@evenkeel/runtime';
import type { TraceEvent } from '../input/trace-event.ts';

type NotedLife = EarlierLives['lives'][number];
type Ending = Omit<NotedLife, 'resumedAt' | 'ticks'>;

export interface StoredLives {
  /** The events that each life would have sent, as far as the store can tell. Their calls have no times. */
  lives: TraceEvent[][];
  /** Resumes by a release that kept no record of them. */
  hasUnrecordedLives: boolean;
  /** What the budget of a run that has not ended has counted, with what it holds for calls under way. */
  spent?: Usage;
}

const LIMITS = ['calls', 'tokens', 'usd', 'timeMs'] as const;
const IN_PROGRESS = ['running', 'crashed'];

function endOf(entry: Entry, { status, cause }: RunDetails): Omit<TraceEvent, 'at'>[] {
  const { name, state, failure, write, receipt, undo } = entry;
  const meta = (entry.meta ?? {}) as Pick<TraceEvent, 'status' | 'errors' | 'suggestion'> & { stopped?: TraceEvent };
  if (state === 'started' && IN_PROGRESS.includes(status)) return [];
  const { fallback, ...usage } = receipt ?? {};
  // The error of a write that stopped its run is saved with the stop.
  const { reason = 'unknown', message = 'Its result is not known.' } = cause?.callId === entry.key ? cause : {};
  const doubt = failure ?? { reason, message };
  const finished = meta.stopped
    ? { status: 'stopped', reason: meta.stopped.reason }
    : { status: failure ? 'failed' : meta.status, errors: meta.errors, error: failure, suggestion: meta.suggestion };
  return [
    ...(fallback
      ? [
          { type: 'fallback.switched', component: name, error: fallback.error },
          { type: 'fallback.served', servedBy: fallback.servedBy },
        ]
      : []),
    ...(write?.state === 'doubt' ? [{ type: 'write.in_doubt', error: doubt }] : []),
    { type: 'call.finished', ...finished, value: listSteps([entry])[0]?.value, usage: receipt && usage },
    ...(undo === 'done' ? [{ type: 'undo.finished' }] : []),
  ];
}

function callEvents(entries: Entry[], run: RunDetails): TraceEvent[] {
  const inputs = new Map(run.inDoubt.map(({ callId, input }) => [callId, input]));
  const ticked = entries.flatMap((entry) => {
    const { key: callId, name: component, kind, agent, path, began, ended } = entry;
    const about = { at: 0, callId, component, kind, agent, parentCallId: path.at(-1) };
    return [
      { tick: began, event: { ...about, type: 'call.started', input: inputs.get(callId) } },
      ...endOf(entry, run).map((end) => ({ tick: ended, event: { ...about, ...end } })),
    ];
  });
  return ticked.sort((one, other) => one.tick - other.tick).map(({ event }) => event);
}

function endEvents({ status, endedAt: at, rollback, ...ending }: Ending, entries: Entry[]): TraceEvent[] {
  if (IN_PROGRESS.includes(status)) return [];
  if (!rollback) return [{ type: 'run.finished', at, status, ...ending }];
  // A body that threw is saved as a fatal stop that has no cause.
  const threw = ending.message !== undefined && (ending.reason ?? 'fatal') === 'fatal' && !ending.cause;
  const before = threw ? { status: 'failed', reason: undefined } : { status: ending.reason ? 'stopped' : 'completed' };
  // The report names its failures latest first, as the rollback met them.
  const standing = Map.groupBy(
    entries.filter(({ undo, write }) => undo === 'due' || write?.state === 'doubt'),
    ({ name }) => name,
  );
  return [
    { type: 'run.finished', at, ...ending, ...before },
    ...rollback.failed.map(({ name, error }) => ({
      type: 'undo.finished',
      at,
      component: name,
      callId: standing.get(name)?.pop()?.key,
      error,
    })),
  ];
}

function spentOf(notes: Map<string, unknown>): Usage | undefined {
  const carried = notes.get('spend:run') as Carried | undefined;
  if (!carried) return undefined;
  const { calls, tokens, nanoUsd } = carried.spent;
  const retries = Number(notes.get('retries:run') ?? 0);
  return { calls, tokens, usd: nanoUsd / 1e9, retries, usdUnknown: carried.usdUnknown || undefined };
}

async function settingsOf(store: Store, id: string): Promise<{ goal?: string; budget?: TraceEvent['limits'] }> {
  const stored = await store.getRun(id);
  const settings = stored && readRunData(stored).settings;
  return settings === undefined ? {} : (decodeValue(settings, "the run's settings") as object);
}

/** Tells a stored run as events, so that one reader makes the account of a trace and of a store. */
export async function loadLives(store: Store, run: RunDetails): Promise<StoredLives> {
  const [{ entries, notes }, { goal, budget }] = await Promise.all([
    loadContents(store, run.id),
    settingsOf(store, run.id),
  ]);
  const { lives: earlier, dropped } = readEarlierLives((name) => notes.get(name));
  const { status, reason, message, cause, waitingFor, usage, rollback, createdAt, updatedAt, input, tenant } = run;
  const isBetweenLives = earlier.length > 0 && earlier.at(-1)?.resumedAt === undefined;
  const latest = { status, reason, message, cause, waitingFor, usage, rollback, endedAt: updatedAt };
  // A rollback comes after the life whose work it undoes.
  const endings = isBetweenLives
    ? earlier.with(-1, { rollback, ...(earlier.at(-1) as NotedLife) })
    : [...earlier, latest];
  const lifeOf = ({ ended }: Entry): number =>
    Math.min(earlier.filter(({ ticks }) => ticks < ended).length, endings.length - 1);
  const byLife = Map.groupBy(entries, lifeOf);
  const limits = { ...budget };
  for (const unit of LIMITS) limits[unit] &&= limits[unit] + (run.topUp?.[unit] ?? 0);
  const lives = endings.map((ending, index): TraceEvent[] => {
    const life = dropped + index + 1;
    const at = earlier[index - 1]?.resumedAt ?? createdAt;
    return [
      { type: 'run.started', at, life, resumed: life > 1, input, goal, tenant, limits },
      ...callEvents(byLife.get(index) ?? [], run),
      ...endEvents(ending, entries),
    ];
  });
  return {
    lives,
    hasUnrecordedLives: new Set(entries.map(({ epoch }) => epoch)).size > dropped + lives.length,
    spent: IN_PROGRESS.includes(status) ? spentOf(notes) : undefined,
  };
}
