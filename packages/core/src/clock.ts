import { AgentError } from './agent-error.ts';
import { onAbort } from './on-abort.ts';
import { isWorkerd, setLastingTimer } from './workerd-timers.ts';

/** Time as every layer sees it. Pass `fakeClock()` from the testing entry point to control it. */
export interface Clock {
  /** Milliseconds since the Unix epoch. */
  now(): number;
  /** Calls `callback` once after `delayMs`. Returns a function that cancels it. */
  setTimer(callback: () => void, delayMs: number): () => void;
}

// Node fires a longer timer at once.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

function setRealTimer(callback: () => void, delayMs: number, keepsAlive: boolean): () => void {
  let timer: NodeJS.Timeout;
  const arm = (leftMs: number): void => {
    timer =
      leftMs > LONGEST_TIMER_MS
        ? setTimeout(arm, LONGEST_TIMER_MS, leftMs - LONGEST_TIMER_MS)
        : setTimeout(callback, leftMs);
    if (!keepsAlive) timer.unref();
  };
  // Node prints a warning for a negative delay, which a moment that has just passed gives.
  arm(Math.max(0, delayMs));
  // Node keeps a list of timers for each delay. Clearing the last would delete the list, for the next call to make
  // again, unless that timer is unref'd. A browser's timer is only a number.
  return () => clearTimeout(timer.unref?.() ?? timer);
}

export const systemClock: Clock = {
  now: (): number => Date.now(),
  setTimer: (callback, delayMs) =>
    isWorkerd ? setLastingTimer(callback, delayMs) : setRealTimer(callback, delayMs, true),
};

const backgroundClock: Clock = {
  ...systemClock,
  setTimer: (callback, delayMs) => setRealTimer(callback, delayMs, false),
};

/** The same time, but with timers that do not keep the process alive. A clock of the user's stays as it is. */
export const inBackground = (clock: Clock): Clock => (clock === systemClock ? backgroundClock : clock);

/** The `cancelled` error for a signal that has aborted. Its cause is the signal's reason. */
export function cancellation(signal: AbortSignal): AgentError {
  const { reason } = signal;
  if (reason instanceof AgentError && reason.kind === 'cancelled') return reason;
  return new AgentError('The call was cancelled.', { reason: 'cancelled', cause: reason });
}

/** Waits on `clock`. An abort ends the wait at once, and rejects with a `cancelled` error. */
export function sleep(delayMs: number, clock: Clock, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) return reject(cancellation(signal));
    const unwatch =
      signal &&
      onAbort(signal, () => {
        cancelTimer();
        unwatch?.();
        reject(cancellation(signal));
      });
    const cancelTimer = clock.setTimer(() => {
      unwatch?.();
      resolve();
    }, delayMs);
  });
}
