import type { BreakerEvent } from '@evenkeel/breaker';
import type { BreakerSettings } from '@evenkeel/breaker/layer';
import type { BudgetEvent, BudgetLimits, Charge, Price } from '@evenkeel/budget';
import type { Store } from '@evenkeel/checkpoint';
import type { ConversationEvent } from '@evenkeel/conversation';
import type { StallOptions } from '@evenkeel/conversation/layer';
import type { Clock, Layer, Rule } from '@evenkeel/core';
import type { Suggestions } from '@evenkeel/errors';
import type { FallbackEvent } from '@evenkeel/fallback';
import type { LoopEvent } from '@evenkeel/loop-detect';
import type { LoopSettings } from '@evenkeel/loop-detect/layer';
import type { PaceEvent } from '@evenkeel/pace';
import type { RetryEvent } from '@evenkeel/retry';
import type { RetrySettings } from '@evenkeel/retry/layer';
import type { AroundListener, RuntimeEvent } from '@evenkeel/runtime';
import type { HealingOptions } from './call-options.ts';
import type { RunBudget } from './run-types.ts';

/** Everything that a keel reports. The list may grow, so ignore the types that you do not know. */
export type KeelEvent =
  | RuntimeEvent<BudgetLimits, Charge>
  | RetryEvent
  | BreakerEvent
  | FallbackEvent
  | LoopEvent
  | BudgetEvent
  | PaceEvent
  | ConversationEvent;

export interface KeelListener extends AroundListener<KeelEvent> {}

export interface KeelOptions extends HealingOptions, StallOptions {
  /** Where runs are saved. Default: in memory, so a run survives a stop but not the process. */
  store?: Store;
  /** Retry settings for every tool and model. `false` makes one attempt. Default: 3 attempts, from 800 ms apart. */
  retry?: RetrySettings | false;
  /** Breaker settings for every tool and model. `false` turns breakers off. Default: 5 failures open one for 60 seconds. */
  breaker?: BreakerSettings | false;
  /** Loop guard settings for every run. `false` turns the guard off. Default: on. */
  loop?: LoopSettings | false;
  /** The time limit for each attempt. Default: 2 minutes for a tool, 10 for a model. */
  timeoutMs?: number;
  /** Each run's limits, where it does not set its own. Default: 500 calls and 6 retries. */
  budget?: RunBudget;
  /** The price of any model that is not listed and has no `price`, such as one newer than the catalogue. */
  defaultPrice?: Price;
  /** Your own rules for classifying errors. A tool's or model's own rules are tried first. */
  rules?: readonly Rule[];
  /** Your own wording of the advice to the model. */
  suggestions?: Suggestions;
  /** Your own layers, outermost first. They see each live call once, above fallbacks and retries. */
  layers?: readonly Layer[];
  /**
   * On a resume, how long a new write waits in case another branch replays a saved write of the same name. Default:
   * 1,000.
   */
  replayGraceMs?: number;
  /** Gets every event, such as for a trace file, a log or alerts. */
  onEvent?: KeelListener | readonly KeelListener[];
  /** The source of time. Pass `fakeClock()` in tests. Default: the system's. */
  clock?: Clock;
  /** Returns a number from 0 up to 1, for the jitter of retries. Default: `Math.random`. */
  random?: () => number;
}
