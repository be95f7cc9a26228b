import * as z from 'zod';
import type { AccountRecord, HoldRecord } from './ledger.ts';
import { PERIODS } from './period.ts';

const count = z.number().nonnegative();
const tally = z.object({ calls: count, tokens: count, nanoUsd: count });
const amount = z.object({ calls: count, tokens: count, usd: count }).partial();
const path = z.array(z.string()).min(1);

const account = z.object({
  id: z.string(),
  path,
  limits: amount
    .extend({
      timeMs: count,
      depth: count,
      fanOut: count,
      warnAt: count,
      keepBack: z.union([z.boolean(), amount]),
      period: z.enum(PERIODS),
    })
    .partial(),
  spent: tally,
  usdUnknown: z.boolean().optional(),
  periodStart: z.number().optional(),
  timeMs: count,
  children: count,
  revoked: z.boolean().optional(),
  lastUse: z.array(z.tuple([z.string(), tally])).optional(),
  byModel: z.array(z.tuple([z.string(), tally])).optional(),
  notes: z.record(z.string(), z.unknown()).optional(),
});

const hold = z.object({
  id: z.string(),
  path,
  amount: tally,
  blind: z.boolean().optional(),
  lease: z.object({ machine: z.string(), pid: count, expiresAt: count }).optional(),
});

const carried = account.omit({ id: true, path: true, limits: true });

/** What must outlive a memory ledger for one account. Small plain JSON. `spent` includes what was held. */
export type Carried = Omit<AccountRecord, 'id' | 'path' | 'limits'> & { version: 1 };

function checked<Value>(what: string, schema: z.ZodType<Value>, read: () => unknown): Value {
  try {
    return schema.parse(read());
  } catch (cause) {
    const why = cause instanceof z.ZodError ? z.prettifyError(cause) : String(cause);
    throw new Error(`The budget ledger holds ${what} that cannot be read: ${why}`, { cause });
  }
}

/** Reads back an account's JSON. A damaged one throws, so that it is never taken for an empty budget. */
export const parseAccount = (json: string): AccountRecord => checked('an account', account, () => JSON.parse(json));

/** Reads back a hold's JSON. */
export const parseHold = (json: string): HoldRecord => checked('a hold', hold, () => JSON.parse(json));

export function parseCarried(value: Carried): Omit<Carried, 'version'> {
  if (value.version !== 1) throw new Error(`Saved spend has format ${value.version}; this version reads format 1.`);
  return checked('saved spend', carried, () => value);
}
