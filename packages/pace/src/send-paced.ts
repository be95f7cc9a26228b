import { type AgentError, type Clock, inBackground, isAgentError, isStream, tapStream } from '@evenkeel/core';
import { toLogRecord } from '@evenkeel/errors';
import type { Caller } from './events.ts';
import { type Claim, type Group, refusal, type Slot } from './group.ts';
import { headersOn, type Reading, readLimits } from './limit-headers.ts';
import { DEFAULT_MAX_QUEUE_MS, DEFAULT_MAX_QUEUED, MAX_PROBE_GAP_MS, type PaceSettings } from './options.ts';
import type { Patience } from './patience.ts';
import type { Size } from './stated-limits.ts';

const NO_SIZE: Size = { tokens: 0, replyTokens: 0 };
const FIRST_BACKOFF_MS = 250;

export interface PacedCall {
  caller: Caller;
  name: string;
  settings: PaceSettings;
  clock: Clock;
  /** Undefined leaves refusals to the caller, and learns nothing from them. */
  patience: Patience | undefined;
  /** A stream that nobody reads for this long frees its slot. */
  unreadMs: number;
  /** Attempts that time out may have stood in the server's own queue, so that fewer should be sent at once. */
  mayCrowd?: boolean;
  within?: Slot;
  /** Asked only when a limit counts tokens. */
  guessSize(): Size;
  /** What the latest attempt used. Asked once it has ended. */
  usedTokens?(): number | undefined;
  /** The latest attempt's response headers, where its result or error does not have them. */
  headers?(): object | undefined;
  /** Makes one attempt, and rejects with a classified error. */
  send(slot: Slot): Promise<unknown>;
}

/** Sends a call when its turn comes, and again after each refusal for its rate. */
export async function sendPaced(group: Group, call: PacedCall): Promise<unknown> {
  const { caller, name, clock, patience, within, mayCrowd } = call;
  const { maxQueueMs = DEFAULT_MAX_QUEUE_MS, maxQueued = DEFAULT_MAX_QUEUED } = call.settings;
  const since = clock.now();
  let claim: Claim = { ...NO_SIZE, caller, name, within, since, notBefore: since, patience, maxQueueMs, maxQueued };
  /** How long the call has waited while the rest of its group went on. */
  let aloneMs = 0;

  for (;;) {
    if (!claim.tokens && (group.stated.tokensPerMinute < Infinity || group.reported.countsTokens))
      claim = { ...claim, ...call.guessSize() };
    let slot: Slot;
    try {
      const entered = group.enter(claim);
      slot = entered instanceof Promise ? await entered : entered;
    } catch (error) {
      throw gaveUp(error as AgentError, call, since);
    }

    try {
      const value = await call.send(slot);
      group.served(slot, caller);
      group.heard(slot, readingsOf(value, call));
      if (isStream(value)) return holdWhileRead(value, () => finish(group, slot, call), call);
      finish(group, slot, call);
      return value;
    } catch (error) {
      if (mayCrowd && isAgentError(error) && error.reason === 'timeout') group.crowding.timedOut(slot, clock.now());
      if (!patience || !isAgentError(error) || error.reason !== 'rate_limit' || !error.retryable) {
        group.release(slot, isAgentError(error) && error.noEffect ? 0 : undefined);
        throw error;
      }
      const now = clock.now();
      group.refused(slot, caller, patience, error, readingsOf(error.cause, call));
      if (!caller.mayResend(error)) throw error;

      const { message, status, retryAfterMs } = error;
      const { pausedUntil } = group.learned;
      const backoffMs = pausedUntil > now ? 0 : Math.min(Math.max(FIRST_BACKOFF_MS, aloneMs / 2), MAX_PROBE_GAP_MS);
      const ownMs = Math.max(retryAfterMs ?? 0, backoffMs);
      // Where the group goes on sooner, the call backs off by itself.
      const isAlone = now + ownMs > pausedUntil;
      if (isAlone) aloneMs += ownMs;
      if (patience.mayBeManyHosts && aloneMs > patience.stayMs(retryAfterMs))
        throw gaveUp(refusal(message, { retryAfterMs, status, cause: error }), call, since);
      // A call that has had a turn keeps its place, however full the queue has become.
      claim = { ...claim, notBefore: isAlone ? now + ownMs : now, maxQueued: Infinity };
      const delayMs = Math.ceil(isAlone ? ownMs : pausedUntil - now);
      caller.emit?.({ type: 'pace.throttled', error: toLogRecord(error), delayMs });
    }
  }
}

function finish(group: Group, slot: Slot, call: PacedCall): void {
  if (call.mayCrowd) group.crowding.finished(slot, call.clock.now());
  group.release(slot, call.usedTokens?.());
}

function readingsOf(source: unknown, { patience, headers: given, clock }: PacedCall): Reading[] {
  const headers = patience && (given?.() ?? headersOn(source));
  if (!headers) return [];
  // A reset that no call would wait for could only fail calls untried, and those may be for another host or resource.
  return readLimits(headers, clock).filter(({ refills, resetMs }) => refills || resetMs <= patience.stayMs());
}

function gaveUp(error: AgentError, { caller, clock }: PacedCall, since: number): AgentError {
  if (error.kind !== 'cancelled')
    caller.emit?.({ type: 'pace.gave_up', why: 'queue', error: toLogRecord(error), durationMs: clock.now() - since });
  return error;
}

function holdWhileRead(stream: AsyncIterable<unknown>, release: () => void, { clock, unreadMs }: PacedCall): unknown {
  let readAt = clock.now();
  let cancelTimer = (): void => {};
  const watch = (): void => {
    const leftMs = readAt + unreadMs - clock.now();
    if (leftMs <= 0) release();
    else if (leftMs < Infinity) cancelTimer = inBackground(clock).setTimer(watch, leftMs);
  };
  watch();
  return tapStream(stream, {
    onChunk(): void {
      readAt = clock.now();
    },
    onEnd(): void {
      cancelTimer();
      release();
    },
  });
}
