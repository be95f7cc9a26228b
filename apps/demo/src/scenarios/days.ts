import { seededRandom } from 'evenkeel/testing';
import { cutStream, inTurn, outage, rateLimit } from '../services/faults.ts';
import type { Faults } from '../services/services.ts';

/** What goes wrong, and when. Each agent meets its own copy. */
export interface Day {
  /** The model's rate limit. */
  perSecond: number;
  outage: { of: 'model' | 'search'; fromMs: number; forMs: number };
  cutAtMs: number;
  /** A time, or the worst moment: when the first notification has arrived and the agent has not heard so yet. */
  killAt: number | 'notification';
  hasCache: boolean;
}

export const BAD_DAY: Day = {
  perSecond: 4,
  outage: { of: 'model', fromMs: 3_000, forMs: 5_000 },
  cutAtMs: 1_000,
  killAt: 'notification',
  hasCache: true,
};

export function seededDay(seed: number): Day {
  const random = seededRandom(seed);
  const between = (least: number, most: number): number => Math.round(least * (most / least) ** random());
  return {
    perSecond: between(2, 16),
    outage: { of: random() < 0.5 ? 'model' : 'search', fromMs: random() * 2_000, forMs: between(1_000, 40_000) },
    cutAtMs: random() * 2_000,
    killAt: random() * 10_000,
    hasCache: random() < 0.5,
  };
}

/** `kill` ends the agent's first process, and says whether it did. */
export function faultsOf(
  { perSecond, outage: { of, fromMs, forMs }, cutAtMs, killAt }: Day,
  kill: () => boolean,
): Faults {
  const down = (service: typeof of) => (service === of ? [outage(fromMs, forMs)] : []);
  return {
    model: inTurn(...down('model'), rateLimit(perSecond), cutStream(cutAtMs)),
    search: inTurn(...down('search')),
    notifications: () => (killAt === 'notification' && kill() ? 'lost' : undefined),
  };
}
