import { randomUUID } from 'node:crypto';
import { type Clock, checkOptions, checkValue, is, type Listener, systemClock } from '@evenkeel/core';
import type { Budget } from './budget.ts';
import { BudgetNode } from './budget-node.ts';
import type { BudgetEvent } from './events.ts';
import type { Ledger } from './ledger.ts';
import { type BudgetLimits, checkLimits } from './limits.ts';
import { memoryLedger } from './memory-ledger.ts';
import type { Tree } from './tree.ts';
import { WaitingRoom } from './waiting-room.ts';

export interface BudgetOptions {
  /**
   * Identifies the budget. If the ledger already has this id, the budget keeps its spend and takes the new limits.
   * Default: random.
   */
  id?: string;
  /** Where the budget is stored. Default: in memory. */
  ledger?: Ledger;
  /** How long a reservation waits for other holds before it is refused. Default: 10 minutes. */
  maxWaitMs?: number;
  /** The source of time. Pass `fakeClock()` in tests. Default: the system's. */
  clock?: Clock;
  /** Gets the `budget.*` events of this budget and its children. */
  onEvent?: Listener<BudgetEvent>;
}

export type FindBudgetOptions = Omit<BudgetOptions, 'id'> & { ledger: Ledger };

const DEFAULT_MAX_WAIT_MS = 600_000;
const isLedger = is.having('a ledger, such as sqliteLedger(path)', 'read', 'transact');
const RULES = { ledger: isLedger, maxWaitMs: is.nonNegative, clock: is.clock, onEvent: is.fn };

// Handles that were made apart still wake one another, and see one another's holds, when they share a ledger.
const sharedByLedger = new WeakMap<Ledger, Pick<Tree, 'holds' | 'waiting'>>();

export function treeOf(options: BudgetOptions): Tree {
  const { ledger = memoryLedger(), maxWaitMs = DEFAULT_MAX_WAIT_MS, clock = systemClock, onEvent } = options;
  const shared = sharedByLedger.get(ledger) ?? { holds: new Map(), waiting: new WaitingRoom() };
  sharedByLedger.set(ledger, shared);
  return { ledger, maxWaitMs, clock, onEvent, ...shared };
}

/**
 * The root of a tree of budgets.
 *
 * @example
 * const hold = await createBudget({ usd: 2 }).child({ usd: 0.5 }).reserve({ usd: 0.02 });
 * await hold.settle({ usd: 0.013 });
 */
export function createBudget(limits: BudgetLimits = {}, options: BudgetOptions = {}): Budget {
  checkOptions('createBudget', options, { id: is.text, ...RULES });
  return new BudgetNode(treeOf(options), undefined, options.id ?? randomUUID(), checkLimits('createBudget', limits));
}

/** A budget that is already in the ledger, perhaps from another process, with the limits that it has. */
export async function findBudget(id: string, options: FindBudgetOptions): Promise<Budget | undefined> {
  checkValue('findBudget', 'id', id, is.text);
  checkOptions('findBudget', options, { ...RULES, ledger: is.required(isLedger) });
  const found = await options.ledger.read(id);
  if (!found) return undefined;
  const ancestors = await Promise.all(found.path.slice(0, -1).map((ancestor) => options.ledger.read(ancestor)));
  const tree = treeOf(options);
  let node: BudgetNode | undefined;
  for (const account of [...ancestors, found]) {
    if (!account) throw new Error(`An ancestor of budget ${JSON.stringify(id)} is missing from the ledger.`);
    node = BudgetNode.of(tree, node, account);
  }
  return node;
}

/** The workings of a budget, for the code that meters calls. */
export function nodeOf(budget: Budget): BudgetNode {
  if (budget instanceof BudgetNode) return budget;
  throw new TypeError('budget must come from createBudget() or findBudget()');
}
