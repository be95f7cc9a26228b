import {
  type AgentError,
  atEachSite,
  type Call,
  healAt,
  is,
  type KeelKey,
  type Layer,
  type Outage,
  type Step,
  settingsAt,
} from '@evenkeel/core';
import type { CircuitBreaker } from './circuit-breaker.ts';
import { type BreakerOptions, SETTING_CHECKS } from './options.ts';
import { type BreakerRegistry, createBreakerRegistry } from './registry.ts';
import { RepeatedRefusals } from './repeated-refusals.ts';

export type BreakerSettings = Pick<BreakerOptions, keyof typeof SETTING_CHECKS>;
type Keyed<Input> = BreakerSettings & { key?: (input: Input) => string };

export interface BreakerLayerOptions<Input = unknown> {
  /**
   * Breaker settings, which override the keel's. `key(input)` gives each host or account its own breaker. `false` turns
   * the breaker off.
   */
  breaker?: Keyed<Input> | false;
}

/** A keel's breakers, which its runs share. */
export const BREAKERS: KeelKey<BreakerRegistry> = {
  per: 'keel',
  create: ({ clock, onEvent }) => createBreakerRegistry({ clock, onEvent }),
};

const REFUSALS = new WeakMap<CircuitBreaker, RepeatedRefusals>();

function refusalsOf(breaker: CircuitBreaker): RepeatedRefusals {
  const refusals = REFUSALS.get(breaker) ?? new RepeatedRefusals();
  REFUSALS.set(breaker, refusals);
  return refusals;
}

const keyed = is.settings({ ...SETTING_CHECKS, key: is.fn });

/** Refuses calls while their dependency is down. */
export const breakerLayer: Layer<BreakerLayerOptions> = {
  name: 'breaker',
  options: { keel: { breaker: is.settings(SETTING_CHECKS) }, ...atEachSite({ breaker: keyed }) },
  bind(site) {
    const given = settingsAt<Keyed<unknown>>(site, 'breaker');
    if (!given) return undefined;
    const { key, ...settings } = given;
    const breakers = site.keel.state(BREAKERS);
    // `key` is asked once for a call's input, so that all the attempts meet the same breaker.
    const found = new WeakMap<object, { input: unknown; breaker: CircuitBreaker }>();
    const breakerFor = ({ tenant, input, report }: Call): CircuitBreaker => {
      const known = key && found.get(report);
      if (known && known.input === input) return known.breaker;
      const breaker = breakers.get({ component: site.name, tenant, key: key?.(input) }, settings) as CircuitBreaker;
      if (key) found.set(report, { input, breaker });
      return breaker;
    };
    const heal = healAt(site) ? 'on' : undefined;

    const step: Step = (call, next) => {
      const breaker = breakerFor(call);
      const isRefusal = (error: AgentError): boolean =>
        site.kind === 'tool' && refusalsOf(breaker).isRefusal(error, call.attempt);
      return breaker.send(() => next(call), { signal: call.signal, heal: call.isProbe ? 'probe' : heal, isRefusal });
    };
    step.outage = (call): Outage | undefined => {
      const { state, retryAt, probe } = breakerFor(call);
      return state === 'closed' ? undefined : { isOpen: state === 'open', retryAt, probe };
    };
    return step;
  },
};
