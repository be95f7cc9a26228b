export { BUDGET, DEFAULT_RUN_LIMITS, type RunParent } from './agent-budget.ts';
export { guessTokens } from './guess-tokens.ts';
export { callCountLayer, chargeJudge, holdLayer } from './steps.ts';
