import type { Failure } from '../input/trace-event.ts';
import type { Call, CallStatus, Moment } from './account.ts';
import type { Findings, Sighting } from './findings.ts';
import { duration } from './format.ts';
import { toShown, toTrouble } from './shown.ts';
import type { ShownEvent } from './sort-runs.ts';

const NOT_RETRIED = new Map([
  ['not_retryable', 'another try would fail in the same way'],
  ['vetoed', 'its breaker was open, it may have taken effect, or `retryIf` said no'],
  ['max_attempts', 'it had used all its attempts'],
  ['same_failure', 'it failed twice in the same way'],
  ['wait_too_long', 'the server asked for too long a wait'],
  ['allowance_spent', 'the run had used all its retries'],
  ['cancelled', 'it was cancelled'],
]);

const MENDS = new Map([
  ['shortened', 'tool result shortened'],
  ['compacted', 'conversation compacted'],
  ['summarized', 'old turns summarised'],
  ['not_summarized', 'summary failed'],
  ['thinking_removed', 'reasoning removed'],
]);

const AFTER_BAD_REPLY = new Map([
  ['asked_again', 'asked again'],
  ['handed_on', 'handed on as it was'],
]);

const IN_DOUBT_ADVICE = 'It may have taken effect all the same. Check with the service before you settle it.';
const ENDINGS: readonly string[] = ['ok', 'degraded', 'partial', 'failed', 'stopped'] satisfies CallStatus[];

/** Follows one call through its events, and tells `findings` of what befalls it. */
export class CallStory {
  readonly call: Call;
  readonly index: number;
  /** The errors that it ended with, as they were reported. */
  errors: Failure[] = [];
  readonly #findings: Findings;
  /** The latest error of the call's own function and of each fallback. An outcome's copy has no status or stack. */
  readonly #seen = new Map<string, Failure>();
  #attemptFrom: Moment;
  #held: { since: Moment; sighting: Sighting } | undefined;

  constructor(call: Call, index: number, findings: Findings) {
    this.call = call;
    this.index = index;
    this.#findings = findings;
    this.#attemptFrom = call.start;
  }

  add(event: ShownEvent, now: Moment): void {
    const { call } = this;
    const { type, component = call.name, error, message } = event;
    if (error && /^(?:retry|fallback)\./.test(type)) this.#seen.set(component, error);
    if (type.startsWith('retry.')) this.#addAttempt(event, now);

    switch (type) {
      case 'fallback.served':
        call.servedBy = event.servedBy;
        return;
      case 'fallback.exhausted':
        this.#note('No fallback could serve it.');
        return;
      case 'fallback.compacted':
        this.#mend('conversation compacted', 'The input was too long, so a shorter one was tried.');
        return;
      case 'conversation.mended':
        this.#mend(MENDS.get(event.mend ?? '') ?? 'history repaired', message ?? 'The request was mended.');
        return;
      case 'conversation.bad_reply': {
        const sequel = AFTER_BAD_REPLY.get(event.action ?? '');
        this.#mend(sequel ? `bad reply, ${sequel}` : 'bad reply', message ?? 'The reply was no good.');
        return;
      }
      case 'write.in_doubt':
        call.status = 'in_doubt';
        this.errors = error ? [error] : [];
        return;
      case 'write.reconciled':
        if (call.status === 'in_doubt') call.status = 'running';
        this.#mend('doubt cleared', `A check showed that it ${event.done ? 'had' : 'had not'} taken effect.`);
        return;
      case 'pace.throttled':
        this.#note(`${component} refused it for its rate, so it queued again.`);
        this.#find({
          kind: 'wait',
          title: `${component}: rate limited, and queued again`,
          text: error && toTrouble(component, error).message,
        });
        return;
      case 'pace.queued':
        this.#hold(now, { kind: 'wait', title: `${component}: queued for its turn` });
        return;
      case 'pace.waiting':
        this.#hold(now, {
          kind: 'wait',
          title: `${component}: waited for it to return`,
          text: error && toTrouble(component, error).message,
        });
        return;
      case 'pace.resumed':
      case 'pace.gave_up':
        this.#release(now, event.durationMs);
        return;
      case 'call.finished':
        this.#finish(event, now);
        return;
    }
  }

  /** For a call that has no end of its own. */
  leave(now: Moment, status: 'running' | 'cut_off'): void {
    this.#release(now);
    if (this.call.status === 'running') this.call.status = status;
    this.call.end = { ms: now.ms, order: now.order + 0.5 };
    this.#dropPlainAttempts();
  }

  #find(sighting: Sighting): void {
    this.#findings.add({ ...sighting, text: toShown(sighting.text) }, this.index);
  }

  #note(note: string): void {
    this.call.notes = [...(this.call.notes ?? []), toShown(note) as string];
  }

  #mend(what: string, text: string): void {
    this.#note(text);
    this.#find({ kind: 'mend', title: `${this.call.name}: ${what}`, text });
  }

  #hold(now: Moment, sighting: Sighting): void {
    this.#release(now);
    this.#held = { since: now, sighting };
  }

  /** A wait is reported only once it has gone on for a while, so its end knows its length better. */
  #release(now: Moment, durationMs?: number): void {
    if (!this.#held) return;
    const { since, sighting } = this.#held;
    const start = { ...since, ms: Math.max(now.ms - (durationMs ?? now.ms - since.ms), this.call.start.ms) };
    this.#held = undefined;
    this.call.waits = [...(this.call.waits ?? []), { start, end: now }];
    this.#note(`${sighting.title}, for ${duration(now.ms - start.ms)}.`);
    this.#find({ ...sighting, ms: now.ms - start.ms });
  }

  #addAttempt(
    { component = this.call.name, error: failure, delayMs, why, durationMs = 0 }: ShownEvent,
    now: Moment,
  ): void {
    const { call } = this;
    const error = failure && toTrouble(component, { ...failure, stack: undefined });
    const start = { ms: Math.max(now.ms - durationMs, call.start.ms), order: this.#attemptFrom.order };
    const gaveUp = why && `Not tried again${NOT_RETRIED.has(why) ? `: ${NOT_RETRIED.get(why)}` : ''}.`;
    const sequel = delayMs === undefined ? gaveUp : `Tried again after ${duration(Math.round(delayMs))}.`;
    call.attempts = [...(call.attempts ?? []), { start, end: now, component, error, sequel }];
    this.#attemptFrom = now;
    if (delayMs === undefined) return;
    this.#attemptFrom = { ms: now.ms + delayMs, order: now.order + 0.5 };
    call.waits = [...(call.waits ?? []), { start: now, end: this.#attemptFrom }];
    this.#find({
      kind: 'wait',
      title: `${component}: retried, ${error?.name}`,
      text: error?.message,
      ms: delayMs,
    });
  }

  #dropPlainAttempts(): void {
    if (!this.call.attempts?.some(({ error }) => error)) this.call.attempts = undefined;
  }

  #finish({ status: given = 'ok', error, errors, usage, value, suggestion }: ShownEvent, now: Moment): void {
    const { call } = this;
    this.#release(now);
    this.#dropPlainAttempts();
    Object.assign(call, { end: now, value, told: toShown(suggestion) });
    if (usage) call.usage = { tokens: usage.tokens ?? 0, usd: usage.usd ?? 0, usdUnknown: usage.usdUnknown };

    if (call.status !== 'in_doubt') {
      const tried = [...this.#seen].map(([component, failure]) => ({ ...failure, component }));
      const inFull = (brief: Failure): Failure =>
        tried.find(({ component, reason }) => component === brief.component && reason === brief.reason) ?? brief;
      const served = call.servedBy === undefined ? [] : tried.filter(({ component }) => component !== call.servedBy);
      // What a stop throws says only that the run has stopped, and may be worded for the model.
      this.errors = errors?.map(inFull) ?? (error && error.kind !== 'cancelled' ? [error] : served);
      call.status = ENDINGS.includes(given) ? (given as CallStatus) : 'failed';
      // A model's caller gets a plain reply, whoever gave it.
      if (call.status === 'ok' && call.servedBy !== undefined) call.status = 'degraded';
      if (call.status === 'stopped' && call.kind === 'wait') call.status = 'waiting';
    }
    if (this.errors.length > 0) call.errors = this.errors.map((one) => toTrouble(one.component ?? call.name, one));
    if (call.status === 'in_doubt' && call.errors?.[0]) call.errors[0].advice = IN_DOUBT_ADVICE;
  }
}
