import type { Call, Life, Spend, SpendLine } from './account.ts';

const UNITS = ['calls', 'tokens', 'usd'] as const;
/** Budgets count in billionths of a dollar, so less than that is left over from adding fractions. */
const DUST = 1e-9;

export const noSpend = (): Spend => ({ calls: 0, tokens: 0, usd: 0 });
export const isCharged = ({ kind, status }: Call): boolean =>
  (kind === 'tool' || kind === 'model') && status !== 'replayed';

export function addSpend(sum: Spend, more: Partial<Spend> = {}): Spend {
  for (const unit of UNITS) sum[unit] += more[unit] ?? 0;
  if (more.usdUnknown) sum.usdUnknown = true;
  return sum;
}

/**
 * Makes the lives add up to the run's own count, which also has what judges cost, what a crash cut off, and what was
 * spent before the trace began. `open` are the parts that the difference may belong to, the likeliest first.
 */
export function reconcile(parts: Spend[], open: Spend[], total: Partial<Spend>): void {
  for (const unit of UNITS) {
    const counted = parts.reduce((sum, part) => sum + part[unit], 0);
    let left = (total[unit] ?? counted) - counted;
    for (const part of open) {
      if (Math.abs(left) < DUST) break;
      const share = Math.max(left, -part[unit]);
      part[unit] += share;
      left -= share;
    }
  }
  if (total.usdUnknown && open[0] && !parts.some(({ usdUnknown }) => usdUnknown)) open[0].usdUnknown = true;
}

export const totalOf = (lives: Life[], before: Spend): Spend =>
  lives.reduce((sum, { spend }) => addSpend(sum, spend), { ...before });

/** A model's fallback is another model, with its own price. */
export const payeeOf = ({ kind, name, model, servedBy }: Call): Pick<SpendLine, 'name' | 'model'> =>
  kind === 'model' && servedBy !== undefined ? { name: servedBy } : { name, model };

/** By tool and model, the dearest first. The lines add up to `total`. */
export function spendLines(calls: Call[], total: Spend): SpendLine[] {
  const lines = new Map<string, SpendLine>();
  for (const call of calls.filter(isCharged)) {
    const { kind, status, usage, start, end } = call;
    const about = payeeOf(call);
    const key = JSON.stringify([kind, about.name, about.model]);
    const line = lines.get(key) ?? { ...about, kind, ...noSpend(), failures: 0, ms: 0 };
    lines.set(key, line);
    addSpend(line, { ...usage, calls: 1 });
    line.failures += Number(status === 'failed' || status === 'in_doubt');
    line.ms += end.ms - start.ms;
  }
  const sorted = [...lines.values()].sort((a, b) => b.usd - a.usd || b.tokens - a.tokens || b.calls - a.calls);
  const known = sorted.reduce(addSpend, noSpend());
  const [tokens, usd] = [total.tokens - known.tokens, total.usd - known.usd];
  if (Math.abs(tokens) < 1 && Math.abs(usd) < DUST) return sorted;
  return [...sorted, { name: 'Not tied to a call', kind: 'other', calls: 0, tokens, usd, failures: 0, ms: 0 }];
}
