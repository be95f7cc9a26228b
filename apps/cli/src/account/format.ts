import type { Spend } from './account.ts';

// Shared by the terminal and the browser, so it imports nothing that needs Node.

const WHOLE = new Intl.NumberFormat('en');
const DOLLARS = new Intl.NumberFormat('en', { style: 'currency', currency: 'USD' });
const CENTS = new Intl.NumberFormat('en', { style: 'currency', currency: 'USD', maximumFractionDigits: 4 });
const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'long' });
const LEAST_USD = 0.0001;
const TIME_UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['m', 60],
  ['s', 1],
] as const;

export const count = (value: number): string => WHOLE.format(value);
export const counted = (value: number, noun: string, plural = `${noun}s`): string =>
  `${count(value)} ${value === 1 ? noun : plural}`;

export function dollars(usd: number): string {
  if (usd > 0 && usd < LEAST_USD) return `under $${LEAST_USD}`;
  return (usd < 0.1 ? CENTS : DOLLARS).format(usd);
}

export function cost({ usd, usdUnknown }: Pick<Spend, 'usd' | 'usdUnknown'>): string {
  if (!usdUnknown) return dollars(usd);
  return usd > 0 ? `${dollars(usd)} + unknown` : 'no price known';
}

/** Past a minute, in its two largest units. */
export function duration(ms: number): string {
  if (ms < 1000) return `${Number(ms.toFixed(1))} ms`;
  if (ms < 60_000) return `${Number((ms / 1000).toFixed(2))} s`;
  let left = Math.round(ms / 1000);
  const parts = TIME_UNITS.flatMap(([unit, seconds]) => {
    const whole = Math.floor(left / seconds);
    left %= seconds;
    return whole ? `${whole}${unit}` : [];
  });
  return parts.slice(0, 2).join(' ');
}

/** A damaged trace may hold a number that is no date. */
export const date = (at: number): string => (Number.isNaN(new Date(at).getTime()) ? String(at) : DATES.format(at));
