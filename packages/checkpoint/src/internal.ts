// The workings of the journal and the stores, for the runtime and the PostgreSQL store. Applications have no need of them.
export type { CheckpointEvent } from './checkpoint-event.ts';
export { decodeValue, encodeValue } from './codec.ts';
export { type CallSpec, JournalCall, toStepError } from './journal/call.ts';
export { Claim, claimId } from './journal/claim.ts';
export { loadContents, loadNote } from './journal/contents.ts';
export { type EarlierLives, noteEndOfLife, noteNewLife, readEarlierLives } from './journal/earlier-lives.ts';
export { forgetEndingFailure } from './journal/ending-failure.ts';
export {
  type CallKind,
  type CallReceipt,
  type CodeMark,
  type Entry,
  labelOf,
  type WriteRecord,
} from './journal/entry.ts';
export { digest } from './journal/fingerprint.ts';
export { answerTo, CANCEL, endOfAttempt, hasUnusedMessage, Inbox, postMessage, readMessage } from './journal/inbox.ts';
export { isStore, STEP_OPTIONS } from './journal/open-journal.ts';
export {
  busy,
  checkIdentity,
  inputOf,
  noSuchRun,
  type Opened,
  openSession,
  resumeSession,
  runLabel,
} from './journal/open-session.ts';
export { readRecord } from './journal/read-record.ts';
export { DIVERGED_NOTE, type DivergenceNote } from './journal/replay-progress.ts';
export { type CallResult, runCall, type SavePolicy } from './journal/run-call.ts';
export {
  type Ending,
  newSalt,
  type RollbackReport,
  type RunData,
  readRunData,
  type StoredStatus,
  type Usage,
} from './journal/run-data.ts';
export { decodeInput, decodeResult, encodeResult, listedValue, replayedValue } from './journal/saved-value.ts';
export { Scope } from './journal/scope.ts';
export type { Session, SessionOptions } from './journal/session.ts';
export { isFinishedWork, listSteps, toStep, withSteps } from './journal/steps.ts';
export { hasWorkLeft, searchable, wakesOnMail } from './run-facts.ts';
export { toStoredRun } from './run-row.ts';
export * from './sql-index.ts';
export { CLAIM_STATUS } from './store.ts';
export { leaseLost } from './store-messages.ts';
