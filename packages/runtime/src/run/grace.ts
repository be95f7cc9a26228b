import { onAbort, read } from '@evenkeel/core';
import type { Agent } from './agent.ts';
import { DRAIN_MS } from './in-flight.ts';
import type { RunStoppedError } from './stop.ts';

// How long work that is under way may go on after a stop.

const WRITE_GRACE_MS = 5_000;

const isTimeUp = ({ cause }: RunStoppedError): boolean => read(cause, 'limit') === 'timeMs';

/** Most limits are no reason to cut off a write, which would leave it in doubt. */
function canWait({ stop, stoppedBy, run }: Agent): boolean {
  // In a chat a cancel is an everyday press of Stop or Regenerate, and a doubt would hold the turn up for an operator.
  if (stop?.stopReason === 'cancelled') return run.session.data.isTurn === true;
  if (stop?.stopReason === 'budget') return !isTimeUp(stop) || stoppedBy?.parent !== undefined;
  return stop?.stopReason === 'loop' || stop?.stopReason === 'waiting';
}

/** The signal for a write's function. It follows `signal`, but late if the stop can wait. */
export function withGrace(signal: AbortSignal, agent: Agent): AbortSignal {
  if (signal.aborted) return signal;
  const controller = new AbortController();
  const abort = (): void => controller.abort(signal.reason);
  onAbort(signal, () => (canWait(agent) ? setTimeout(abort, WRITE_GRACE_MS).unref() : abort()));
  return controller.signal;
}

/** Waits for a step, but not for long after a cancel or a time limit, as the step may ignore them. */
export function untilOverdue<Value>(step: Promise<Value>, agent: Agent): Promise<Value> {
  return new Promise((resolve, reject) => {
    let timer: NodeJS.Timeout | undefined;
    const unwatch = onAbort(agent.signal, () => {
      const { stop } = agent;
      if (stop && (stop.stopReason === 'cancelled' || isTimeUp(stop))) timer = setTimeout(reject, DRAIN_MS, stop);
    });
    step.then(resolve, reject).finally(() => {
      unwatch();
      clearTimeout(timer);
    });
  });
}
