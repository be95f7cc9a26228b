import { type Clock, checkOptions, is, type Listener } from '@evenkeel/core';
import type { ToolLoopOptions } from './calls.ts';
import type { LoopState } from './state.ts';
import { type Sensitivity, THRESHOLDS } from './tuning.ts';
import type { LoopEvent } from './verdict.ts';

/** What a judge's call cost. The detector passes over it; a run charges it to its budget. */
export interface JudgeUsage {
  tokens?: number;
  usd?: number;
}

type Embedded = number[][] | { vectors: number[][]; usage?: JudgeUsage };
type Reflected = string | { text: string; usage?: JudgeUsage };

/** Returns one vector for each text. */
export type EmbedFunction = (texts: string[], context: { signal: AbortSignal }) => Embedded | Promise<Embedded>;
/** Sends the prompt to a model, and returns its reply. */
export type ReflectFunction = (prompt: string, context: { signal: AbortSignal }) => Reflected | Promise<Reflected>;

export interface LoopOptions {
  /** Settings by tool name. Kept by reference, so tools can be added later. A call's own `settings` replace them. */
  tools?: Record<string, ToolLoopOptions | undefined>;
  /** The task, restated to the model in each nudge. */
  goal?: string;
  /**
   * How soon to act. A plain repeat is stopped at call 19 with `low`, call 10 with `normal` and call 7 with `high`.
   * Default: `normal`.
   */
  sensitivity?: Sensitivity;
  /**
   * Allow this many identical calls in a row and refuse the next, whatever they return. The other signals still apply.
   * Default: no limit.
   */
  maxIdenticalCalls?: number;
  /** How long a poll may show no change before it counts as a loop. Default: 30 minutes. */
  maxWaitMs?: number;
  /** Reports loops to `onEvent`, but never nudges, blocks or stops. Default: false. */
  shadow?: boolean;
  /** Turns texts into vectors, so that steps can be compared by meaning. Outside a run, call `review` to use it. */
  embed?: EmbedFunction;
  /** The cosine similarity from which two texts mean the same. It depends on the model. Default: 0.9. */
  minSimilarity?: number;
  /** Asks a model whether the agent is looping or has left its task. Outside a run, call `review` to use it. */
  reflect?: ReflectFunction;
  /** How many steps pass between calls of `reflect`. Default: 5. */
  reflectEvery?: number;
  /** How long to wait for `embed` or `reflect`. Default: 15,000. */
  judgeTimeoutMs?: number;
  /** Carry on from an earlier detector's `snapshot()`. */
  state?: LoopState;
  /** The source of time. Pass `fakeClock()` in tests. Default: the system's. */
  clock?: Clock;
  /** Gets the `loop.*` events. */
  onEvent?: Listener<LoopEvent>;
}

export const DEFAULTS = {
  sensitivity: 'normal',
  minSimilarity: 0.9,
  reflectEvery: 5,
  judgeTimeoutMs: 15_000,
  maxWaitMs: 1_800_000,
} as const;

const names = is.check('a list of names', (value) => Array.isArray(value) && value.every(is.text.accepts));
const fraction = is.check('a number above 0, up to 1', (value) => is.positive.accepts(value) && Number(value) <= 1);

export const TOOL_CHECKS = {
  patience: is.integer(0),
  ignore: is.boolean,
  ignoreArgs: names,
  maxIdenticalCalls: is.integer(1),
};

function checkTools(owner: string, tools: NonNullable<LoopOptions['tools']>): void {
  for (const [tool, settings] of Object.entries(tools))
    if (settings !== undefined) checkOptions(`${owner}.${tool}`, settings, TOOL_CHECKS);
}

export const CHECKS = {
  tools: { ...is.object, inside: checkTools },
  goal: is.string,
  sensitivity: is.oneOf(...Object.keys(THRESHOLDS)),
  maxIdenticalCalls: is.integer(1),
  maxWaitMs: is.positive,
  shadow: is.boolean,
  embed: is.fn,
  minSimilarity: fraction,
  reflect: is.fn,
  reflectEvery: is.integer(1),
  judgeTimeoutMs: is.positive,
  state: is.object,
  clock: is.clock,
  onEvent: is.fn,
};
