import type { BreakerRegistry } from '@evenkeel/breaker';
import { BREAKERS } from '@evenkeel/breaker/layer';
import { BUDGET, DEFAULT_RUN_LIMITS } from '@evenkeel/budget/layer';
import type { DataOf } from '@evenkeel/core';
import { retry } from '@evenkeel/retry';
import { createRuntime, type Fn, ownLayers, type RunResult } from '@evenkeel/runtime';
import type {
  GuardedModel,
  GuardedTool,
  LesserAnswer,
  ModelOptions,
  ToolFallbacks,
  ToolOptions,
} from './call-options.ts';
import type { KeelOptions } from './keel-options.ts';
import { layersWith, loopGuard } from './layers.ts';
import type { Body, Run, RunOptions, Runs } from './run-types.ts';

export interface Keel {
  /** Guards a tool. The guarded function resolves to an outcome that is safe to hand to the model. */
  tool<
    Input = void,
    Result = unknown,
    Output = DataOf<Result>,
    Fallbacks extends ToolFallbacks<Input> = ToolFallbacks<Input>,
  >(
    name: string,
    fn: Fn<Input, Result>,
    options: ToolOptions<Input, Result, Output, Fallbacks>,
  ): GuardedTool<Input, Output | LesserAnswer<Fallbacks, Output>>;
  /** Guards a model call. The guarded function resolves to the provider's own response, or throws the classified error. */
  model<Input = void, Result = unknown, Output = Result>(
    name: string,
    fn: Fn<Input, Result>,
    options?: ModelOptions<Input, Result, Output>,
  ): GuardedModel<Input, Output>;
  /** Runs one task, or one turn of a chat. The same `id` again resumes it. */
  run<Value, Input = unknown>(options: RunOptions<Input, Value>, body: Body<Input, Value>): Promise<RunResult<Value>>;
  /** The run or sub-agent that the calling code is in, if any. */
  current(): Run | undefined;
  /** The names of the tools that are worth offering to the model now. Default: for the current run's tenant. */
  usableTools(tenant?: string): string[];
  /** Lists, inspects and repairs the runs in the store. */
  readonly runs: Runs;
  /** Shows and resets the circuit breakers. */
  readonly breakers: BreakerRegistry;
}

/**
 * Composes every layer around an agent's tools and model calls.
 *
 * @example
 * const keel = createKeel({ store: sqliteStore('.evenkeel/runs.db') });
 * const search = keel.tool('search', searchDocs, { effect: 'read' });
 * const result = await keel.run({ id: 'ticket-42' }, () => search({ query: 'refunds' }));
 */
export function createKeel(options: KeelOptions = {}): Keel {
  const layers = layersWith(ownLayers(options));
  const parts = { layers, budget: BUDGET, defaultLimits: DEFAULT_RUN_LIMITS, breakers: BREAKERS, loopGuard, retry };
  const { state, ...keel } = createRuntime(options, parts);
  return { ...keel, breakers: state(BREAKERS) } as Keel;
}
