export { type Alert, type AlertKind, type AlertReceiver, formatAlert } from './alert.ts';
export { type AlertOptions, type Alerts, createAlerts } from './alerts.ts';
export { type CauseExplanation, explainCause } from './explain/explain-cause.ts';
export { type ExplainOptions, explainRun, type RunExplanation, type RunStanding } from './explain/explain-run.ts';
export type { NextStep, SuggestedAction } from './explain/next-step.ts';
export { type EventLogger, type LogToOptions, logTo } from './log-to.ts';
export { TRACE_FORMAT, type TraceFile, type TraceFileOptions, traceFile } from './trace-file.ts';
export { type WebhookOptions, webhook } from './webhook.ts';
