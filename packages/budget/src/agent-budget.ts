import { type AgentScope, type Check, checkValue, is, type StateKey } from '@evenkeel/core';
import type { Budget } from './budget.ts';
import { BudgetError } from './budget-error.ts';
import { BudgetNode } from './budget-node.ts';
import { nodeOf, treeOf } from './create-budget.ts';
import { type BudgetLimits, checkLimits } from './limits.ts';
import { memoryLedger } from './memory-ledger.ts';
import type { Carried } from './records.ts';
import type { Tree } from './tree.ts';

export const DEFAULT_RUN_LIMITS = { calls: 500 };
const PARENT_NOTE = 'budget:parent';

/** What a run's `budget` takes beside its limits. */
export interface RunParent {
  /**
   * A longer-lived budget that the run also draws on, or a function that finds it at each start and resume. It is not
   * saved, so pass it again on a resume, or pass `false` to continue without it.
   */
  parent?: Budget | false | ((run: { id: string; tenant: string | undefined }) => Budget | false | undefined);
}

type RunScope = AgentScope<{ id?: string; tenant?: string; budget?: BudgetLimits & RunParent & { retries?: unknown } }>;

const isBudget = is.either(
  is.check('a budget from createBudget() or findBudget()', (value) => value instanceof BudgetNode),
  is.oneOf(false),
);
export const isParent: Check = is.either(isBudget, is.fn);

/** An agent's budget, under that of its parent. */
export const BUDGET: StateKey<Budget> = {
  per: 'agent',
  create(agent: RunScope): Budget {
    const { id, options, keel, onEvent } = agent;
    const above = agent.parent?.state(BUDGET);
    if (above) return above.id === id ? above : above.child(options.budget, { id });
    // One process holds the run, so its spend can be counted in memory and saved along with its calls.
    const carry = {
      load: (account: string): Carried | undefined => agent.getNote(`spend:${account}`),
      save: (account: string, carried: Carried): void => agent.setNote(`spend:${account}`, carried),
    };
    const { retries: _forTheRetryLayer, parent: _parent, ...limits } = { ...DEFAULT_RUN_LIMITS, ...options.budget };
    const tree = treeOf({ ledger: memoryLedger({ carry }), clock: keel.clock, onEvent });
    return new BudgetNode({ ...tree, parent: parentOf(agent) }, undefined, id, checkLimits('budget', limits));
  },
};

function parentOf(agent: RunScope): Tree['parent'] {
  const { id, tenant, budget } = agent.options;
  const given = budget?.parent;
  const parent = typeof given === 'function' ? given({ id: id as string, tenant }) : given;
  const before = agent.getNote<string | false>(PARENT_NOTE);
  if (parent === undefined) return before ? missing(before) : undefined;
  checkValue('budget.parent', 'the result', parent, isBudget);
  const named = parent ? parent.id : false;
  if (named !== before) agent.setNote(PARENT_NOTE, named);
  return parent ? nodeOf(parent).asParent(agent.onEvent) : undefined;
}

const missing = (budgetId: string): BudgetError =>
  new BudgetError(
    `This run draws on budget ${JSON.stringify(budgetId)}, and was resumed without it. Pass it as budget.parent again, or parent: false to go on without it.`,
    { budgetId, limit: 'parent' },
  );
