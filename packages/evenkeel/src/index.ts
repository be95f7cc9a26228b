export type { ChatApproval, ChatKey, ChatLines, ChatNotice, ChatTurns } from '@evenkeel/adapter-kit';
export * from '@evenkeel/breaker';
export type { BreakerSettings } from '@evenkeel/breaker/layer';
export * from '@evenkeel/budget';
export * from '@evenkeel/checkpoint';
export * from '@evenkeel/conversation';
export type { Call, Layer, Site, StateKey, StopCause, StopReason } from '@evenkeel/core';
export * from '@evenkeel/errors';
export * from '@evenkeel/fallback';
export * from '@evenkeel/loop-detect';
export type { LoopSettings, LoopSighting } from '@evenkeel/loop-detect/layer';
export * from '@evenkeel/observe';
export * from '@evenkeel/pace';
export * from '@evenkeel/retry';
export type { RetrySettings } from '@evenkeel/retry/layer';
export type {
  ActionRequest,
  ActionResult,
  ActionTarget,
  ActOptions,
  AgentResult,
  CallContext,
  CallKind,
  CallOptions,
  DependencyWait,
  DoubtfulWrite,
  DueOptions,
  ListOptions,
  PruneOptions,
  Reconciled,
  RecordedAction,
  Recovered,
  RecoverOptions,
  Resolution,
  RestartOptions,
  RollbackReport,
  RunCounts,
  RunDetails,
  RunFilter,
  RunGroup,
  RunInfo,
  RunResult,
  RunStatus,
  RunStepOptions,
  SeenRun,
  Stopped,
  TopUp,
  Undo,
  Usage,
} from '@evenkeel/runtime';
export { RunStoppedError } from '@evenkeel/runtime';
export type { Fallback, GuardedModel, GuardedTool, HealSettings, ModelOptions, ToolOptions } from './call-options.ts';
export { type ChatOptions, type ChatTurnsOptions, chatTurns } from './chat-turns.ts';
export { createKeel, type Keel } from './keel.ts';
export type { KeelEvent, KeelListener, KeelOptions } from './keel-options.ts';
export type { AgentOptions, Body, RollbackOptions, Run, RunBudget, RunOptions, Runs } from './run-types.ts';
