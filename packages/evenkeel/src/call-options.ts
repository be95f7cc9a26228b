import type { BreakerLayerOptions } from '@evenkeel/breaker/layer';
import type { MeterOptions } from '@evenkeel/budget';
import type { MendSettings, StallOptions } from '@evenkeel/conversation/layer';
import type { DataOf, Outcome, Rule } from '@evenkeel/core';
import type { CompactionLayerOptions, FallbackLayerOptions } from '@evenkeel/fallback/layer';
import type { ToolLoopOptions } from '@evenkeel/loop-detect';
import type { PaceSettings, WaitSettings } from '@evenkeel/pace';
import type { RetryLayerOptions } from '@evenkeel/retry/layer';
import type { CallOptions, CallSettings, Fn, ResultSettings, ToolSettings } from '@evenkeel/runtime';

export interface HealSettings extends WaitSettings, MendSettings {}

/** What a keel, a tool, a model and a fallback can each be told about finishing on a bad day. */
export interface HealingOptions {
  /**
   * Waits out outages, slows down under rate limits, asks again after bad replies and repairs requests, instead of
   * failing fast. Default: false.
   */
  heal?: boolean | HealSettings;
  /** The service's rate and concurrency limits, if you know them. They apply with or without `heal`. */
  pace?: PaceSettings | false;
}

/** How one function is called. A fallback takes `retry`, `breaker`, `timeoutMs` and `rules` from its tool or model. */
export interface RouteOptions<Input, Result, Output = Result>
  extends HealingOptions,
    RetryLayerOptions,
    BreakerLayerOptions<Input>,
    ResultSettings<Result, Output> {
  /**
   * How long each attempt may take to return its result, or a stream's first chunk. Default: 2 minutes for a tool, 10
   * for a model.
   */
  timeoutMs?: number;
  /** Your own rules for classifying what the function throws. */
  rules?: readonly Rule[];
}

type ToolMeter<Input> = Pick<MeterOptions<Input>, 'cost'>;
type ModelMeter<Input, Result> = Omit<MeterOptions<Input, Result>, 'cost'>;

/** A function, a guarded tool or model, or a function with a name and settings of its own. */
export type Fallback<Input, Result, Meter = object> =
  Fn<Input, Result> | ({ name?: string; run: Fn<Input, Result> } & RouteOptions<Input, Result> & Meter);

// biome-ignore lint/suspicious/noExplicitAny: each fallback has a result of its own, which its `failIf` may read
type ToolFallback<Input> = Fallback<Input, any, ToolMeter<Input>>;
export type ToolFallbacks<Input> = ToolFallback<Input> | readonly ToolFallback<Input>[];

type ResultOf<Given> = Given extends readonly (infer One)[]
  ? ResultOf<One>
  : Given extends ((...args: never) => infer Result) | { run: (...args: never) => infer Result }
    ? DataOf<Awaited<Result>>
    : never;
/** What fallbacks can give that the tool itself cannot. */
export type LesserAnswer<Fallbacks, Output> = 0 extends 1 & ResultOf<Fallbacks>
  ? never
  : Exclude<ResultOf<Fallbacks>, Output>;

export interface ToolOptions<Input = unknown, Result = unknown, Output = Result, Fallbacks = ToolFallbacks<Input>>
  extends RouteOptions<Input, Result, Output>,
    ToolSettings<Input, Output>,
    FallbackLayerOptions,
    ToolMeter<Input> {
  /** Tried in order when the tool fails. Their answer is marked `degraded`. */
  fallback?: Fallbacks;
  /** How the loop guard treats this tool. `false` exempts it. */
  loop?: ToolLoopOptions | false;
}

export interface ModelOptions<Input = unknown, Result = unknown, Output = Result>
  extends RouteOptions<Input, Result, Output>,
    CallSettings<Output>,
    FallbackLayerOptions,
    CompactionLayerOptions<Input>,
    StallOptions,
    ModelMeter<Input, Result> {
  /** Tried in order when the model fails. Each must answer in the same shape. */
  fallback?: ModelFallback<Input, NoInfer<Result>> | readonly ModelFallback<Input, NoInfer<Result>>[];
  /** `text` gives a reply's text when it calls no tool, so that a model that repeats itself is stopped. */
  loop?: { text(reply: NoInfer<Output>): string | null | undefined } | false;
}

type ModelFallback<Input, Result> = Fallback<Input, Result, ModelMeter<Input, Result> & StallOptions>;

interface Guarded<Input, Result> {
  (
    ...args: undefined extends Input ? [input?: Input, options?: CallOptions] : [input: Input, options?: CallOptions]
  ): Promise<Result>;
  /** False while breakers would refuse it and all its fallbacks, for the current run's tenant. */
  usable(): boolean;
}

export type GuardedTool<Input, Data> = Guarded<Input, Outcome<Data>>;
export type GuardedModel<Input, Reply> = Guarded<Input, Reply>;
