/** The right to write one run. The token is never used again for that run id, even after the run is deleted. */
export interface Lease {
  runId: string;
  token: string;
}

/** The status of a row that is no run, but the claim on a write that happens once in a thread. */
export const CLAIM_STATUS = 'claim';

/** What a journal keeps about a run as a whole. Times come from the journal's clock. */
export interface RunFields {
  status: string;
  /** When a parked run is due to go on. */
  resumeAt?: number;
  /** Opaque to the store. */
  data: string;
}

export interface StoredRun extends RunFields {
  id: string;
  createdAt: number;
  updatedAt: number;
  /** True while `acquire` would refuse: a lease has not run out, and its holder is not known to be dead. */
  held: boolean;
  /** Starts at 0, and rises with each `post`. */
  inboxVersion: number;
}

/** One saved record. Both fields are opaque to the store, and hold well-formed text with no NUL. */
export interface StoredEntry {
  key: string;
  body: string;
}

export interface Change {
  /** Replaces the run's fields. */
  run?: RunFields;
  updatedAt?: number;
  /** Keys to delete, before `put` is applied. */
  remove?: readonly string[];
  /** Entries to add, or to replace by key. */
  put?: readonly StoredEntry[];
  /** Ends the lease along with the change. */
  release?: boolean;
  /** `false` lets the store skip the wait for the disk: the change must survive a kill, but not a power cut. */
  durable?: boolean;
}

/** What a run can be found by. `runFacts` reads it from the run. */
export interface RunFacts {
  reason?: string;
  tenant?: string;
  thread?: string;
  /** The same for runs that ended for the same cause. Undefined for a run that has no work left. */
  cause?: string;
  /** It answers a turn of a chat, so its client resumes it, and no worker does. */
  isTurn?: true;
  /** For a run that a message wakes: the inbox version that it has read. */
  inboxSeen?: number;
  /** What a search looks in, in lower case. */
  text: string;
}

/** Narrows a listing by `RunFacts`. A run whose facts are not known matches, since the caller checks each run again. */
export interface FactsQuery extends Pick<RunFacts, 'reason' | 'tenant' | 'thread' | 'cause'> {
  /** `worker`, or `client` for a turn: it has a `resumeAt`, or mail. `person`: it has neither, and has a `cause`. */
  needs?: 'person' | 'worker' | 'client';
  /** `text` has each of these. */
  words?: readonly string[];
  /** `updatedAt` is this or later. */
  updatedSince?: number;
  /** `inboxVersion` is above `inboxSeen`. */
  hasMail?: true;
  /** Only the runs that `countRuns` leaves out. A store that has `countRuns` must obey this. */
  unindexed?: true;
}

/** The runs that are alike in `status`, `cause` and `needs`. */
export interface RunCount extends Pick<FactsQuery, 'cause' | 'needs'> {
  status: string;
  count: number;
  /** The earliest `updatedAt` among them. */
  since: number;
  /** The id of one of them. */
  example: string;
}

export interface RunQuery {
  /** Any of these. */
  status?: readonly string[];
  updatedBefore?: number;
  /** Only runs with a `resumeAt` at or before this time. */
  dueBy?: number;
  /** Only runs that come after this one in the listing, which need not exist any more. */
  after?: Pick<StoredRun, 'createdAt' | 'id'>;
  /** Only makes a listing quicker, so a store may ignore it. */
  facts?: FactsQuery;
  limit: number;
}

/**
 * Where runs and snapshots are kept. A store knows nothing of what it holds: it gives atomic changes under a fenced
 * lease. Any string is a valid id or name. `@evenkeel/checkpoint/testing` has the suite that a store must pass.
 */
export interface Store {
  /** How long a lease lasts after its holder's last write. */
  readonly leaseMs: number;
  /**
   * Takes a run's lease, or resolves to undefined while another holder has it. A run that does not exist is made from
   * `create`; without `create` it resolves to undefined. `run` is the run as it stands under the new lease.
   */
  acquire(
    runId: string,
    create?: RunFields & { createdAt: number },
  ): Promise<{ lease: Lease; run: StoredRun; created: boolean } | undefined>;
  /**
   * Applies a change whole or not at all, and renews the lease. Rejects with a `lease_lost` error once the lease has
   * been released or taken by another holder. A lease that ran out but was not taken still works.
   */
  write(lease: Lease, change: Change): Promise<{ inboxVersion: number }>;
  /** Deletes the run with its entries and inbox. Fenced like `write`. */
  deleteRun(lease: Lease): Promise<void>;
  getRun(runId: string): Promise<StoredRun | undefined>;
  /** Newest first by `createdAt`; runs made at the same time keep one fixed order. */
  listRuns(query: RunQuery): Promise<StoredRun[]>;
  /**
   * Optional: counts the runs that match, apart from those in progress and those whose facts it does not know. Where it
   * is missing or resolves to undefined, the runs are listed and counted one by one.
   */
  countRuns?(query: Omit<RunQuery, 'after' | 'limit'>): Promise<RunCount[] | undefined>;
  /** A run's entries, in any order. With `key` the caller needs only that one, and the others may be left out. */
  getEntries(runId: string, key?: string): Promise<StoredEntry[]>;
  /**
   * Leaves a durable message for a run without its lease, in place of any of that name. An undefined `body` removes it.
   * Resolves to false when there is no such run.
   */
  post(runId: string, name: string, body: string | undefined): Promise<boolean>;
  getInbox(runId: string): Promise<Map<string, string>>;
  getSnapshot(id: string): Promise<string | undefined>;
  /** An undefined `body` removes it. */
  putSnapshot(id: string, body: string | undefined): Promise<void>;
  /** Frees connections and files. */
  close(): Promise<void>;
}
