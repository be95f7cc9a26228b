import { checkOptions, is } from '@evenkeel/core';
import { add } from './amount.ts';
import { heldOn } from './books.ts';
import type { AccountRecord, HoldRecord, Ledger, LedgerDecision, LedgerView } from './ledger.ts';
import { type Carried, parseCarried } from './records.ts';

export interface MemoryLedgerOptions {
  /** Keeps each account's spend somewhere that outlives the process. Both functions are synchronous. */
  carry?: {
    /** Called when an account is opened. */
    load(id: string): Carried | undefined;
    /** Called for each account that changes, before the change counts. */
    save(id: string, carried: Carried): void;
  };
}

/** A ledger for one process. */
export function memoryLedger(options: MemoryLedgerOptions = {}): Ledger {
  checkOptions('memoryLedger', options, { carry: is.having('an object with load() and save()', 'load', 'save') });
  const { carry } = options;
  const accounts = new Map<string, AccountRecord>();
  const holdsByRoot = new Map<string, readonly HoldRecord[]>();

  function accountAt(id: string, level: number, path: readonly string[]): AccountRecord | undefined {
    const known = accounts.get(id);
    if (known) return known;
    const carried = carry?.load(id);
    return carried && { ...parseCarried(carried), id, path: path.slice(0, level + 1), limits: {} };
  }

  return {
    read: async (id: string): Promise<AccountRecord | undefined> => accounts.get(id),

    list: async (): Promise<AccountRecord[]> => [...accounts.values()],

    async transact<Result>(
      path: readonly string[],
      decide: (view: LedgerView) => LedgerDecision<Result>,
    ): Promise<Result> {
      const root = path[0] as string;
      const before = holdsByRoot.get(root) ?? [];
      const decision = decide({ now: Date.now(), accounts: path.map(accountAt), holds: before });
      const { accounts: changed = [] } = decision;
      const holds = holdsAfter(before, decision);
      if (carry) for (const account of changed) carry.save(account.id, toCarried(account, holds));
      for (const account of changed) accounts.set(account.id, account);
      if (holds !== before) holdsByRoot.set(root, holds);
      return decision.result;
    },

    close: async (): Promise<void> => {},
  };
}

function holdsAfter(before: readonly HoldRecord[], decision: LedgerDecision<unknown>): readonly HoldRecord[] {
  const { holds: put = [], dropHolds = [] } = decision;
  if (put.length + dropHolds.length === 0) return before;
  const gone = [...dropHolds, ...put.map(({ id }) => id)];
  return [...before.filter(({ id }) => !gone.includes(id)), ...put];
}

// What is held counts as spent, because after a crash nobody can say that it was not.
function toCarried(account: AccountRecord, holds: readonly HoldRecord[]): Carried {
  const { id, spent, timeMs, children } = account;
  const carried: Carried = { version: 1, spent: add(spent, heldOn(id, holds)), timeMs, children };
  // Not a rest pattern, which is several times slower, and this runs on every call.
  for (const name in account) {
    if (!(name in carried) && name !== 'id' && name !== 'path' && name !== 'limits')
      Reflect.set(carried, name, Reflect.get(account, name));
  }
  return carried;
}
