import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Account, Moment } from '../../src/account/account.ts';
import { cost, count, dollars } from '../../src/account/format.ts';
import { firstWhere, type View, xOf } from './layout.ts';

/** Leaves room above the limit's line. */
const HEADROOM = 1.12;
const STEP_PX = 2;

interface Point {
  at: Moment;
  total: number;
}

function runningTotal({ calls }: Account, unit: 'usd' | 'tokens'): Point[] {
  let total = 0;
  return calls
    .filter(({ usage }) => usage?.[unit])
    .sort((one, other) => one.end.order - other.end.order)
    .map(({ end, usage }) => {
      total += usage?.[unit] ?? 0;
      return { at: end, total };
    });
}

/** The running total of dollars, or of tokens where no price is known, under the dashed line of its limit. */
export function SpendCurve({ account, view, width }: { account: Account; view: View; width: number }): VNode | null {
  const { usage, limits } = account;
  const unit = usage.usd > 0 ? 'usd' : 'tokens';
  const points = useMemo(() => runningTotal(account, unit), [account, unit]);
  if (points.length === 0) return null;

  const limit = limits[unit];
  const top = Math.max(points.at(-1)?.total ?? 0, limit ?? 0) * HEADROOM;
  const y = (total: number): string => (100 - (100 * total) / top).toFixed(1);
  const [from, to] = [Math.max(view.from, 0), Math.min(view.to, width)];
  const totalAt = (x: number): number => points[firstWhere(points, ({ at }) => xOf(view, at) > x) - 1]?.total ?? 0;
  const steps = Array.from({ length: Math.ceil((to - from) / STEP_PX) + 1 }, (_, n) =>
    Math.min(n * STEP_PX, to - from),
  );
  const path = `M0 ${y(totalAt(from))}${steps.map((x) => `H${x}V${y(totalAt(from + x))}`).join('')}`;
  const [used, show] = unit === 'usd' ? [cost(usage), dollars] : [count(usage.tokens), count];
  return (
    <div class="line spend">
      <div class="label">
        <span>{unit === 'usd' ? 'Spend' : 'Tokens'}</span>
        <small class="clip">{limit ? `${used} of ${show(limit)}` : used}</small>
      </div>
      <div class="track">
        <svg
          viewBox={`0 0 ${Math.max(to - from, 1)} 100`}
          preserveAspectRatio="none"
          aria-hidden="true"
          style={{ left: `${from}px`, width: `${to - from}px` }}
        >
          <path class="area" d={`${path}V100H0Z`} />
          <path class="curve" d={path} />
          {limit ? <path class="limit" d={`M0 ${y(limit)}H${to - from}`} /> : null}
        </svg>
      </div>
    </div>
  );
}
