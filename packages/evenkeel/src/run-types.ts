import type { BudgetLimits, BudgetStatus } from '@evenkeel/budget';
import type { RunParent } from '@evenkeel/budget/layer';
import type { LoopSettings, LoopSighting } from '@evenkeel/loop-detect/layer';
import type { RunRetries } from '@evenkeel/retry/layer';
import type {
  AgentResult,
  AnyUndo,
  BaseAgentOptions,
  BaseRun,
  BaseRunOptions,
  RollbackReport,
  StoredRuns,
} from '@evenkeel/runtime';

export interface RunBudget extends BudgetLimits, RunParent, RunRetries {
  /** The most model and tool calls that the agent may ask for, including blocked ones. Default: 500. */
  calls?: number;
}

export interface AgentOptions<Value = unknown> extends BaseAgentOptions<Value> {
  /** The sub-agent's own limits. What it spends also counts against its parent's. */
  budget?: BudgetLimits;
  /** Loop guard settings for this sub-agent. `false` turns the guard off for it. */
  loop?: LoopSettings | false;
}

export interface RunOptions<Input = unknown, Value = unknown> extends BaseRunOptions<Input, Value> {
  /** The run's limits, which override the keel's. A resume keeps those that you do not set again. */
  budget?: RunBudget;
  /** Loop guard settings for this run, over the keel's. `false` turns the guard off for it. */
  loop?: LoopSettings | false;
}

export interface Run<Input = unknown> extends BaseRun<Input> {
  /** A sub-agent, with its own loop history and a share of the budget. Its own limit or loop stops only it. */
  agent<Value>(
    name: string,
    options: AgentOptions<Value>,
    fn: (run: Run<Input>) => Value | Promise<Value>,
  ): Promise<AgentResult<Value>>;
  /**
   * Shows the loop guard the state after a turn, text that came with no tool call, or a call that never reached a
   * guarded tool. Resolves to a nudge for the model, if there is one, and stops the agent if it is stuck.
   */
  checkLoop(sighting: LoopSighting): Promise<string | undefined>;
  /** The limits of this run or sub-agent, and what it has spent and holds. */
  budget(): Promise<BudgetStatus>;
}

export type Body<Input, Value> = (run: Run<Input>) => Value | Promise<Value>;

/** Where a rollback in another process finds the `undo` of each step. Those of the keel's tools it finds by itself. */
export interface RollbackOptions {
  /** The run's body. It is replayed to find the steps' `undo` functions, and no guarded call runs. */
  // biome-ignore lint/suspicious/noExplicitAny: the body of a run with any input
  body?: Body<any, unknown>;
  /** Undo functions, by the name of their step or tool. */
  undo?: Record<string, AnyUndo>;
}

export interface Runs extends StoredRuns {
  /** Undoes a run's steps and tool calls, latest first. Calling it again tries the undos that failed. */
  rollback(id: string, options?: RollbackOptions): Promise<RollbackReport>;
}
