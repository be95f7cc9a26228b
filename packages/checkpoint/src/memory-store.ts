import { type Clock, checkOptions, is, LinkedQueue, type QueuePlace, systemClock } from '@evenkeel/core';
import {
  type Change,
  CLAIM_STATUS,
  type Lease,
  type RunFields,
  type RunQuery,
  type Store,
  type StoredEntry,
  type StoredRun,
} from './store.ts';
import { leaseLost } from './store-messages.ts';

export interface MemoryStoreOptions {
  /**
   * How many runs to keep. A new run past this pushes out the one that has been idle longest, completed runs first.
   * A run whose lease has not been released is never forgotten. Default: 1,000.
   */
  maxRuns?: number;
  /** How long a lease lasts after its holder's last write. Default: Infinity, as no holder can die and leave it. */
  leaseMs?: number;
  /** Times the leases. Default: the system's. */
  clock?: Clock;
}

interface Run extends Omit<StoredRun, 'held'> {
  token: string | undefined;
  heldUntil: number;
  entries: Map<string, string>;
  inbox?: Map<string, string>;
  idle?: QueuePlace<Run>;
}

type Position = Pick<StoredRun, 'createdAt' | 'id'>;

function newestFirst(a: Position, b: Position): number {
  return b.createdAt - a.createdAt || Number(a.id < b.id) - Number(a.id > b.id);
}

function matches(run: Run, { status, updatedBefore, dueBy, after }: RunQuery): boolean {
  return (
    (status === undefined || status.includes(run.status)) &&
    (updatedBefore === undefined || run.updatedAt < updatedBefore) &&
    (dueBy === undefined || (run.resumeAt !== undefined && run.resumeAt <= dueBy)) &&
    (after === undefined || newestFirst(after, run) < 0)
  );
}

function setOrRemove(map: Map<string, string>, key: string, body: string | undefined): void {
  if (body === undefined) map.delete(key);
  else map.set(key, body);
}

/** A store that lasts as long as the process. It suits tests, and runs that need not survive a crash. */
export function memoryStore(options: MemoryStoreOptions = {}): Store {
  checkOptions('memoryStore', options, { maxRuns: is.integer(1), leaseMs: is.positive, clock: is.clock });
  const { maxRuns = 1_000, leaseMs = Infinity, clock = systemClock } = options;
  const runs = new Map<string, Run>();
  const snapshots = new Map<string, string>();
  const completed = new LinkedQueue<Run>();
  const unfinished = new LinkedQueue<Run>();
  let leasesGiven = 0;

  const leaseEnd = (): number => (leaseMs === Infinity ? Infinity : clock.now() + leaseMs);
  const isHeld = (run: Run): boolean => run.token !== undefined && clock.now() < run.heldUntil;

  function view(run: Run): StoredRun {
    const { id, status, resumeAt, data, createdAt, updatedAt, inboxVersion } = run;
    const stored: StoredRun = { id, status, data, createdAt, updatedAt, inboxVersion, held: isHeld(run) };
    if (resumeAt !== undefined) stored.resumeAt = resumeAt;
    return stored;
  }

  function makeRoom(): void {
    while (runs.size >= maxRuns) {
      const oldest = completed.first ?? unfinished.first;
      if (!oldest) return;
      oldest.idle?.leave();
      runs.delete(oldest.id);
    }
  }

  function add(id: string, { status, resumeAt, data, createdAt }: RunFields & { createdAt: number }): Run {
    makeRoom();
    const run: Run = {
      id,
      status,
      resumeAt,
      data,
      createdAt,
      updatedAt: createdAt,
      inboxVersion: 0,
      token: undefined,
      heldUntil: 0,
      entries: new Map(),
    };
    runs.set(id, run);
    return run;
  }

  function fenced(lease: Lease): Run {
    const run = runs.get(lease.runId);
    if (!run || run.token !== lease.token) throw leaseLost(lease);
    return run;
  }

  return {
    leaseMs,

    async acquire(runId: string, create?: RunFields & { createdAt: number }): ReturnType<Store['acquire']> {
      const known = runs.get(runId);
      const run = known ?? (create && add(runId, create));
      if (!run || isHeld(run)) return undefined;
      run.idle?.leave();
      run.token = String(++leasesGiven);
      run.heldUntil = leaseEnd();
      return { lease: { runId, token: run.token }, run: view(run), created: !known };
    },

    async write(lease: Lease, change: Change): Promise<{ inboxVersion: number }> {
      const run = fenced(lease);
      if (change.remove) for (const key of change.remove) run.entries.delete(key);
      if (change.put) for (const { key, body } of change.put) run.entries.set(key, body);
      if (change.run) ({ status: run.status, resumeAt: run.resumeAt, data: run.data } = change.run);
      run.updatedAt = change.updatedAt ?? run.updatedAt;
      run.heldUntil = leaseEnd();
      if (change.release) {
        run.token = undefined;
        run.idle = (run.status === 'completed' || run.status === CLAIM_STATUS ? completed : unfinished).join(run);
      }
      return { inboxVersion: run.inboxVersion };
    },

    async deleteRun(lease: Lease): Promise<void> {
      runs.delete(fenced(lease).id);
    },

    async getRun(runId: string): Promise<StoredRun | undefined> {
      const run = runs.get(runId);
      return run && view(run);
    },

    async listRuns(query: RunQuery): Promise<StoredRun[]> {
      const found = [...runs.values()].filter((run) => matches(run, query));
      return found.sort(newestFirst).slice(0, query.limit).map(view);
    },

    async getEntries(runId: string): Promise<StoredEntry[]> {
      return Array.from(runs.get(runId)?.entries ?? [], ([key, body]) => ({ key, body }));
    },

    async post(runId: string, name: string, body: string | undefined): Promise<boolean> {
      const run = runs.get(runId);
      if (!run) return false;
      run.inbox ??= new Map();
      setOrRemove(run.inbox, name, body);
      run.inboxVersion++;
      return true;
    },

    getInbox: async (runId: string): Promise<Map<string, string>> => new Map(runs.get(runId)?.inbox),
    getSnapshot: async (id: string): Promise<string | undefined> => snapshots.get(id),
    putSnapshot: async (id: string, body: string | undefined): Promise<void> => setOrRemove(snapshots, id, body),
    close: async (): Promise<void> => {},
  };
}
