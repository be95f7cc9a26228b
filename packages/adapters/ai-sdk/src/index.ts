export { currentCall, type PendingApproval, pendingApprovals, ToolFailedError } from 'evenkeel/adapter';
export {
  type ChatMessage,
  type ChatRoute,
  type ChatRouteOptions,
  type ChatTurn,
  chatRoute,
} from './chat/chat-route.ts';
export { guardApproval } from './guard-approval.ts';
export { type GuardEmbeddingModelOptions, guardEmbeddingModel } from './guard-embedding-model.ts';
export { type GuardModelOptions, guardModel, type ModelInput } from './guard-model.ts';
export { type GuardToolsOptions, guardTools } from './guard-tools.ts';
export { withResetSteps } from './restarts.ts';
