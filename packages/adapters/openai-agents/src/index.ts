export { currentCall, type PendingApproval, pendingApprovals, ToolFailedError } from 'evenkeel/adapter';
export { type GuardAgentToolOptions, guardAgentTool } from './guard-agent-tool.ts';
export { type GuardModelOptions, guardModel, guardProvider, type ModelInput } from './guard-model.ts';
export { guardSession } from './guard-session.ts';
export { guardTool } from './guard-tool.ts';
export { type GuardToolsOptions, guardTools } from './guard-tools.ts';
