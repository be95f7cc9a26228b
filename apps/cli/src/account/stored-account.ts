import type { Store } from '@evenkeel/checkpoint';
import { type ExplainOptions, explainRun } from '@evenkeel/observe';
import type { RunDetails } from '@evenkeel/runtime';
import type { TraceEvent } from '../input/trace-event.ts';
import type { Account } from './account.ts';

export interface StoredAccountOptions extends ExplainOptions {
  /** The events with the run's id, from any number of traces, each trace's in the order written. */
  events?: Iterable<TraceEvent>;
}

/** The account of a run in a store. */
export async function storedAccount(
  _store: Store,
  run: RunDetails,
  { storeFlags }: StoredAccountOptions = {},
): Promise<Account> {
  const { id, status, tenant, createdAt: startedAt, usage = { calls: 0, tokens: 0, usd: 0, retries: 0 } } = run;
  const lists = { gaps: [], lives: [], interventions: [], calls: [], findings: [], spend: [], loops: [], breakers: [] };
  const about = { id, key: id, status, tenant, startedAt, usage, source: 'store', isTimed: false, failures: 0 };
  return { ...explainRun(run, { storeFlags }), ...about, ...lists, limits: {}, end: { ms: 0, order: 0 } };
}
