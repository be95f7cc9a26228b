import assert from 'node:assert/strict';
import { setTimeout as wait } from 'node:timers/promises';
import { checkValue, is } from '@evenkeel/core';
import { CONTENTS } from './contents.ts';
import type { Checks, StoreFixture } from './context.ts';
import { FACTS } from './facts.ts';
import { EXPIRY, LEASES } from './leases.ts';
import { LISTING } from './listing.ts';

export interface ConformanceCase {
  name: string;
  /** Rejects if the store does not behave as `name` says. */
  run(): Promise<void>;
}

const LONG_LEASE_MS = 600_000;
const SHORT_LEASE_MS = 2_000;

/**
 * The cases that every store must pass, for any test runner. Each one calls `open` for an empty store whose leases
 * last `leaseMs`.
 *
 * @example
 * for (const { name, run } of storeConformance(({ leaseMs }) => ({ store: myStore({ leaseMs }) }))) test(name, run);
 */
export function storeConformance(
  open: (options: { leaseMs: number }) => StoreFixture | Promise<StoreFixture>,
): ConformanceCase[] {
  checkValue('storeConformance', 'open', open, is.fn);

  const cases = (checks: Checks, leaseMs: number): ConformanceCase[] =>
    Object.entries(checks).map(([name, check]) => ({
      name,
      async run(): Promise<void> {
        const {
          store,
          other = store,
          advance = (ms: number): Promise<void> => wait(ms),
          dispose,
        } = await open({ leaseMs });
        try {
          assert.equal(store.leaseMs, leaseMs, 'the store must be opened with the leaseMs that it is given');
          await check({ store, other, advance });
        } finally {
          for (const handle of new Set([store, other])) await handle.close();
          await dispose?.();
        }
      },
    }));

  return [...cases({ ...LEASES, ...CONTENTS, ...LISTING, ...FACTS }, LONG_LEASE_MS), ...cases(EXPIRY, SHORT_LEASE_MS)];
}
