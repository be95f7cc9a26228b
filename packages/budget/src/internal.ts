// What the gate and the other ledgers share with this package. Applications have no need of it.
export type { Claim } from './admission.ts';
export { toAmount, toTally } from './amount.ts';
export type { BudgetNode } from './budget-node.ts';
export { loadCatalogue } from './catalogue.ts';
export { nodeOf } from './create-budget.ts';
export { checkPrice } from './own-price.ts';
export { inPeriodAt, renewsAt } from './period.ts';
export { costOf, type Pricing, tariffOf, unpriced } from './pricing.ts';
export { parseAccount, parseHold } from './records.ts';
export { reserveClaim } from './reserve.ts';
export { totalTokens } from './token-usage.ts';
export { warnOfUnreadableUsage } from './unreadable-usage.ts';
export { type Ending, UsageReader } from './usage.ts';
