export { carrying, type Guarded } from './calls/guard.ts';
export { journalLayer } from './calls/journal-layer.ts';
export type { CallOptions, CallSettings, Fn, ResultSettings, ToolSettings } from './calls/settings.ts';
export { stopPolicyLayer } from './calls/stop-policy.ts';
export { createRuntime, type Runtime } from './create-runtime.ts';
export type { RuntimeEvent } from './events.ts';
export type { Parts } from './host.ts';
export type { CallKind, RollbackReport, Usage } from './journal.ts';
export type { AroundListener } from './listeners.ts';
export { ownLayers } from './option-checks.ts';
export {
  carried,
  carryHere,
  currentBody,
  joinThread,
  type RunCanceller,
  type RunningBody,
  runAround,
  runCanceller,
} from './run/current-run.ts';
export { FrameworkProgress } from './run/framework-progress.ts';
export { storeResultsWith } from './run/framework-results.ts';
export { SavedState } from './run/saved-state.ts';
export { RunStoppedError } from './run/stop.ts';
export type { TopUp } from './run/top-up.ts';
export type {
  AgentResult,
  AnyUndo,
  BaseAgentOptions,
  BaseRun,
  BaseRunOptions,
  CallContext,
  RunResult,
  RunStepOptions,
  Stopped,
  Undo,
} from './run/types.ts';
export type { ActionResult, ActionTarget, ActOptions, SeenRun } from './runs/act-on-many.ts';
export type { RecordedAction } from './runs/action-log.ts';
export type { ActionRequest } from './runs/actions.ts';
export type { DependencyWait, RunCounts, RunGroup } from './runs/counting.ts';
export type { Resolution, RestartOptions } from './runs/editing.ts';
export type { ListOptions, PruneOptions } from './runs/listing.ts';
export type { DueOptions, Recovered, RecoverOptions } from './runs/recovery.ts';
export { isDeadLetter, type RunFilter } from './runs/run-filter.ts';
export {
  type DoubtfulWrite,
  RUN_STATUSES,
  type RunDetails,
  type RunInfo,
  type RunStatus,
  toRunInfo,
} from './runs/run-info.ts';
export type { StoredRuns } from './runs/runs.ts';
export { type Approver, currentApprover } from './turns/approver.ts';
export { HeldTurn } from './turns/held-turn.ts';
export { TurnStore } from './turns/turn-store.ts';
export { intentLayer } from './writes/intent-layer.ts';
export type { Reconciled } from './writes/write.ts';
