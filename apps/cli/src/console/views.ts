import type { ActionRequest, ActionResult, RunCounts, RunFilter, RunGroup, SeenRun, Usage } from '@evenkeel/runtime';
import type { Account, Tone } from '../account/account.ts';

// What the console's server and its page say to each other, as JSON.

/** The most runs that one confirmation covers. */
export const MAX_RUNS_PER_ACTION = 5_000;

/** What a list's address holds. `runs` checks each value. */
export function filterOf(query: Record<string, string | undefined>): RunFilter {
  const { status, reason, tenant, thread, needs, cause, search, hours } = query;
  const updatedSince = hours === undefined ? undefined : Date.now() - Number(hours) * 3_600_000;
  return { status, reason, tenant, thread, needs, cause, search, updatedSince } as RunFilter;
}

/** An action that makes sense for a run as it stands. */
export type Offer =
  | { type: 'retry' | 'cancel' }
  | { type: 'topUp'; limit: string }
  | { type: 'answer'; name: string; schema?: Record<string, unknown> }
  | { type: 'resolve'; call: string; name: string; input?: string; idempotencyKey: string };

export interface RunRow extends SeenRun {
  label: string;
  tone: Tone;
  reason?: string;
  cause: string;
  /** Its input, in a line. */
  title?: string;
  tenant?: string;
  usage?: Usage;
  createdAt: number;
  /** The most fitting first. */
  offers: Offer[];
}

export interface GroupView {
  needs: RunGroup['needs'];
  filter: RunFilter;
  count: number;
  since: number;
  /** One of its runs, and what is said of that one. */
  example: RunRow;
  why: string;
  advice?: string;
}

export interface WaitView {
  component: string;
  why: 'queue' | 'outage';
  since: number;
  calls: number;
  runs: number;
  /** The first few. */
  runIds: string[];
}

export interface Overview extends Omit<RunCounts, 'groups'> {
  groups: GroupView[];
  waits: WaitView[];
  latest: RunRow[];
}

export interface RunsView {
  rows: RunRow[];
  hasMore: boolean;
  total: number;
  /** With every filter but the status. */
  byStatus: RunCounts['byStatus'];
}

export interface RunView {
  row: RunRow;
  thread?: string;
  /** The earlier run of its thread whose write in doubt has stopped it. */
  heldUpBy?: string;
  account: Account;
  /** Each trace file that could not be read to its end, and why. */
  unreadTraces: string[];
}

export interface About {
  /** Names the database, without a password. */
  store: string;
  readOnly: boolean;
}

export interface ActionBody {
  target: RunFilter | SeenRun[];
  action: ActionRequest;
  dryRun?: boolean;
}

export interface ActionReply {
  results: ActionResult[];
}

export interface ErrorReply {
  error: { code: string; message: string };
}
