import { type Clock, type EventEnvelope, emit, type Listener, systemClock, type Unstamped } from '@evenkeel/core';
import type { ErrorRecord } from '@evenkeel/errors';

export type FallbackEvent =
  /** `component` failed, and `next` is tried in its place. */
  | (EventEnvelope<'fallback.switched'> & { next: string; error: ErrorRecord })
  /** `servedBy` answered in place of `component`. */
  | (EventEnvelope<'fallback.served'> & { servedBy: string })
  /** Alternatives to `component` were tried, and none answered. */
  | (EventEnvelope<'fallback.exhausted'> & { tried: string[]; error: ErrorRecord })
  /** The part named by `component` is missing from what `gather` returns. */
  | (EventEnvelope<'fallback.part_failed'> & { error: ErrorRecord })
  /** The input was too long for the model, and a shorter one is tried. */
  | (EventEnvelope<'fallback.compacted'> & { error: ErrorRecord });

export interface Reporting {
  /** The source of time. Pass `fakeClock()` in tests. Default: the system's. */
  clock?: Clock;
  /** Gets the events of this package. */
  onEvent?: Listener<FallbackEvent>;
}

export function report({ onEvent, clock = systemClock }: Reporting, event: Unstamped<FallbackEvent>): void {
  emit(onEvent, clock, event);
}
