export { CheckpointError, type CheckpointErrorCode } from './checkpoint-error.ts';
export { MAX_VALUE_BYTES } from './codec.ts';
export { fileSnapshots } from './file-snapshots.ts';
export type { StepError } from './journal/entry.ts';
export {
  type Journal,
  type JournalOptions,
  openJournal,
  type StepOptions,
  type Steps,
} from './journal/open-journal.ts';
export type { Codec } from './journal/saved-value.ts';
export type { Step } from './journal/steps.ts';
export { type MemoryStoreOptions, memoryStore } from './memory-store.ts';
export { runFacts } from './run-facts.ts';
export type { SnapshotOptions, Snapshots } from './snapshots.ts';
export { type SqliteStoreOptions, sqliteStore } from './sqlite-store.ts';
export type {
  Change,
  FactsQuery,
  Lease,
  RunCount,
  RunFacts,
  RunFields,
  RunQuery,
  Store,
  StoredEntry,
  StoredRun,
} from './store.ts';
export { storeSnapshots } from './store-snapshots.ts';
export {
  runSubtasks,
  type SubtaskOptions,
  type SubtaskResult,
  type SubtaskSummary,
  SubtasksAbortedError,
} from './subtasks.ts';
