import {
  type AgentError,
  type AgentScope,
  atEachSite,
  type Call,
  type Clock,
  healAt,
  is,
  type Layer,
  mayRepeat,
  type Next,
  runTimed,
  type StateKey,
  settingsAt,
} from '@evenkeel/core';
import { classify, toLogRecord } from '@evenkeel/errors';
import { type AllowanceState, createRetryAllowance, type RetryAllowance } from './allowance.ts';
import { runAttempts } from './attempts.ts';
import { type RetryOptions, SETTING_CHECKS, toPolicy } from './options.ts';

export type RetrySettings = Pick<RetryOptions, keyof typeof SETTING_CHECKS>;

export interface RetryLayerOptions {
  /** Retry settings, which override the keel's. `false` makes one attempt. */
  retry?: RetrySettings | false;
}

export interface RunRetries {
  /** Retries that the whole run may make. Ten successes earn one back, unless `hardCap` is set. Default: 6. */
  retries?: number | { size: number; hardCap?: boolean };
}

const DEFAULT_RETRIES = 6;

const retry = is.settings(SETTING_CHECKS);
const fields = { size: is.required(is.integer(0)), hardCap: is.boolean };
const budget = is.shape({ retries: { ...is.either(is.integer(0), is.object), fields } });

/** The run's allowance. A crash does not refill it, and a deliberate end does. */
const ALLOWANCE: StateKey<{ allowance: RetryAllowance; save(): void }> = {
  per: 'run',
  create(run: AgentScope<{ budget?: RunRetries }>) {
    const { retries = DEFAULT_RETRIES } = run.options.budget ?? {};
    const { size, hardCap } = typeof retries === 'number' ? { size: retries, hardCap: false } : retries;
    const saved = run.getNote<{ epoch: number; state: AllowanceState }>('allowance');
    const allowance = createRetryAllowance(size, {
      hardCap,
      state: saved?.epoch === run.epoch ? saved.state : undefined,
    });
    let savedRemaining = allowance.remaining;
    const save = (): void => {
      if (allowance.remaining !== savedRemaining)
        run.setNote('allowance', { epoch: run.epoch, state: allowance.snapshot() });
      savedRemaining = allowance.remaining;
    };
    return { allowance, save };
  },
};

/** Waits and tries again, from the run's allowance. It also reports each attempt, so `retry: false` leaves it bound. */
export const retryLayer: Layer<RetryLayerOptions & Pick<RetryOptions, 'random'> & { optional?: boolean }> = {
  name: 'retry',
  options: { keel: { retry, budget, random: is.fn }, run: { budget }, ...atEachSite({ retry }) },
  bind(site) {
    const { name: component, keel } = site;
    const { retryIf: allows, ...settings } = settingsAt<RetrySettings>(site, 'retry') || { maxAttempts: 1 };
    const base = toPolicy('retry', { ...settings, component, clock: keel.clock, random: keel.options.random });
    // A model's failure ends the run, and whoever set `maxAttempts` knows the dependency better than we do.
    const stopsOnRepeat = site.kind === 'tool' && settings.maxAttempts === undefined;
    const policy = { ...base, heals: Boolean(healAt(site)), stopsOnRepeat };

    const once = { ...policy, maxAttempts: 1 };
    // With a fallback, or no need of the answer, it is better to go on at once.
    const waitsForProbe = site.isLast && !site.called.optional;

    return (call, next) => {
      const { signal, onEvent } = call;
      // A `breaker.key` that throws must do so here, before an attempt is charged or a write's intent is saved.
      call.outage();
      const { allowance, save } = call.state(ALLOWANCE);
      const retryIf = (error: AgentError): boolean =>
        !call.outage()?.isOpen && mayRepeat(call.effect) && (allows?.(error) ?? true);
      const send = (attempt: number): Promise<unknown> => {
        save();
        const numbered = attempt === call.attempt ? call : call.with({ attempt });
        return waitsForProbe ? behindProbe(numbered, next, keel.clock) : next(numbered);
      };
      const result = runAttempts(send, call.isProbe ? once : policy, { signal, allowance, retryIf, onEvent });
      if (!onEvent) return result;
      return result.catch((error: AgentError) => {
        const needsPerson = error.kind === 'fatal' && error.reason !== 'budget';
        if (needsPerson) call.emit({ type: 'call.fatal', component, error: toLogRecord(error) });
        throw error;
      });
    };
  },
};

/** A call that is refused only because another is probing the dependency has not failed. It goes when that one ends. */
function behindProbe(call: Call, next: Next, clock: Clock): Promise<unknown> {
  return next(call).catch(async (error: AgentError) => {
    const { probe, retryAt = 0 } = (error?.reason === 'circuit_open' && mayRepeat(call.effect) && call.outage()) || {};
    if (!probe) throw error;
    await runTimed(() => probe, { timeoutMs: Math.max(1, retryAt - clock.now()), clock, classify }, call.signal).catch(
      () => Promise.reject(error),
    );
    return behindProbe(call, next, clock);
  });
}
