export { type InputView, viewInput } from '@evenkeel/conversation/layer';
export {
  currentBody,
  FrameworkProgress,
  joinThread,
  type RunCanceller,
  type RunningBody,
  runAround,
  runCanceller,
  SavedState,
  storeResultsWith,
} from '@evenkeel/runtime';
export { awaitApproval, type PendingApproval, pendingApprovals, waitForAnswer } from './approvals.ts';
export { type ChatTurns, type ChatTurnsOptions, chatTurns } from './chat/chat-turns.ts';
export type { ChatApproval, ChatLines, ChatNotice } from './chat/notices.ts';
export type { ChatKey, TurnKey } from './chat/turn-ids.ts';
export type { TurnOptions } from './chat/turn-options.ts';
export { estimateEmbedding, MAX_TEXTS_PER_EMBEDDING_CALL } from './embeddings.ts';
export { currentCall } from './framework-call.ts';
export { type ModelGuard, type ModelNeeds, modelGuard } from './model-guard.ts';
export { plainDataCodec, toPlainData } from './plain-data.ts';
export { holdingPreamble } from './preamble.ts';
export { type RejectedCall, rejectedOutcome, reportRejected } from './rejected-calls.ts';
export { warnOfClientRetries } from './retry-warning.ts';
export { ToolFailedError } from './tool-failed-error.ts';
export { checkToolNames, offeredTools, type ToolGuard, toolGuard } from './tool-guard.ts';
export { withApproval } from './with-approval.ts';
