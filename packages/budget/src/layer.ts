export { BUDGET, DEFAULT_RUN_LIMITS, type RunParent } from './agent-budget.ts';
export { callCountLayer, chargeJudge, holdLayer } from './steps.ts';
