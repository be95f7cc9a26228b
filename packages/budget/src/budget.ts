import type { Amount } from './amount.ts';
import type { BudgetError } from './budget-error.ts';
import type { BudgetLimits } from './limits.ts';

/** Part of a budget, set aside for one call. The first `settle` or `release` counts; later ones do nothing. */
export interface Hold {
  readonly amount: Required<Amount>;
  /** Charges what was used, even if that is more than was held. A unit that is left out is charged as held. */
  settle(used?: Amount): Promise<void>;
  /** Charges nothing. */
  release(): Promise<void>;
}

export interface ReserveOptions {
  /** Ends a wait for other holds. */
  signal?: AbortSignal;
  /** The hold of the call that this one runs inside. It is never waited for, nor are the holds around it. */
  within?: Hold;
  /** If true, the reservation may use what `keepBack` has set aside. */
  final?: boolean;
}

/** The figures include every budget below this one. */
export interface BudgetStatus {
  limits: BudgetLimits;
  /** In this period, if it has one. `usdUnknown`: some call's real cost is not known, so `usd` may be too low. */
  spent: Required<Amount> & { usdUnknown?: true };
  held: Required<Amount>;
  /** For a budget with a `period`: when the next begins, in milliseconds since the Unix epoch. */
  renewsAt?: number;
  /** Present once this budget or an ancestor is revoked. */
  revoked?: true;
}

/** One account in a tree. Whatever it spends or holds counts against each of its ancestors too. */
export interface Budget {
  /** Finds it again in its ledger, with `findBudget`. */
  readonly id: string;
  /** The ids from the root down to this budget. */
  readonly path: readonly string[];
  /** A budget under this one. The tightest limit on the path holds. `id` is unique in the ledger; default: random. */
  child(limits?: BudgetLimits, options?: { id?: string }): Budget;
  /** Enters the budget in its ledger, or refuses it for depth or fan-out. The first use does this too. */
  open(): Promise<void>;
  /** Sets an amount aside. Waits if only other holds are in the way; otherwise rejects with a `BudgetError`. */
  reserve(amount: Amount, options?: ReserveOptions): Promise<Hold>;
  /** Reserves and settles in one step. */
  spend(amount: Amount, options?: ReserveOptions): Promise<void>;
  /** Its limits, and what it has spent and holds. */
  status(): Promise<BudgetStatus>;
  /** Raises the limits that it has by this much. */
  topUp(amount: Amount): Promise<void>;
  /** Refuses every later reservation, here and below, for good. Holds can still be settled. */
  revoke(): Promise<void>;
  /** What is left of its own `timeMs`, or Infinity. Time from earlier processes counts once it is open. */
  remainingMs(): number;
  /** Reports that its time has run out, and returns the error to stop the work with. */
  timeUp(): BudgetError;
  /** Stops and saves its time, and charges the holds that it and its children left open. The ledger stays open. */
  close(): Promise<void>;
}
