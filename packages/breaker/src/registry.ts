import { type Clock, checkOptions, checkValue, emit, is, type Listener, redact, systemClock } from '@evenkeel/core';
import type { Breaker, BreakerState } from './breaker.ts';
import { CircuitBreaker } from './circuit-breaker.ts';
import type { BreakerEvent } from './events.ts';
import { type BreakerOptions, type BreakerSettings, toSettings } from './options.ts';
import { type BreakerSnapshot, isSnapshot } from './snapshot.ts';

export interface BreakerId {
  /** The tool or model. */
  component: string;
  /** The customer that the run belongs to. Tenants never share a breaker. */
  tenant?: string;
  /** Subdivides a component, by host for example. */
  key?: string;
}

export interface BreakerStatus extends BreakerId {
  state: BreakerState;
  /** Whether a call made now would run. */
  usable: boolean;
  retryAt?: number;
}

export interface BreakerRegistrySnapshot {
  version: 1;
  breakers: { id: BreakerId; snapshot: BreakerSnapshot }[];
}

export interface BreakerRegistryOptions {
  /** The most breakers that it keeps. The least recently used closed one is dropped first. Default: 10,000. */
  maxKeys?: number;
  /** The source of time. Pass `fakeClock()` in tests. Default: the system's. */
  clock?: Clock;
  /** Gets the events of every breaker. */
  onEvent?: Listener<BreakerEvent>;
}

export interface BreakerRegistry {
  /** The breaker for `id`, made on first use. The first options given for it hold. Ask again for each call. */
  get(id: BreakerId, options?: BreakerOptions): Breaker;
  list(): BreakerStatus[];
  /** False while the component's own breaker refuses calls. One key's outage leaves the component usable. */
  isUsable(component: string, tenant?: string): boolean;
  /** Those of `components` that are worth offering to the model now. */
  usable(components: readonly string[], tenant?: string): string[];
  /** Lets a probe through each of that tenant's breakers that auth or quota opened, as after a key is replaced. */
  probeFatal(tenant?: string): void;
  /** Plain JSON. Breakers with nothing to remember are left out. */
  snapshot(): BreakerRegistrySnapshot;
  /** Gives each breaker in the snapshot its saved state. A damaged snapshot changes nothing. */
  restore(snapshot: BreakerRegistrySnapshot): void;
}

interface Entry {
  id: BreakerId;
  breaker: CircuitBreaker;
  configured: boolean;
}

const ID_CHECKS = { component: is.required(is.text), tenant: is.string, key: is.string };
const isRegistrySnapshot = is.check('a version 1 snapshot of a breaker registry', (value) => {
  const saved = value as Partial<BreakerRegistrySnapshot> | null | undefined;
  return saved?.version === 1 && Array.isArray(saved.breakers);
});

// Asked on every call, and most breakers are named by their component alone.
const nameOf = ({ component, tenant, key }: BreakerId): string =>
  tenant === undefined && key === undefined && component?.[0] !== '['
    ? component
    : JSON.stringify([component, tenant, key]);

/** One breaker for each tool, tenant and key, in bounded memory. */
export function createBreakerRegistry(options: BreakerRegistryOptions = {}): BreakerRegistry {
  checkOptions('createBreakerRegistry', options, { maxKeys: is.integer(1), clock: is.clock, onEvent: is.fn });
  const { maxKeys = 10_000, clock = systemClock, onEvent } = options;
  // In order of use, the most recent last.
  const entries = new Map<string, Entry>();
  let latest: Entry | undefined;

  const settingsFor = ({ component }: BreakerId, given: BreakerOptions = {}): BreakerSettings => {
    const own = toSettings('breaker', given);
    const both = (event: BreakerEvent): void => {
      for (const listener of new Set([onEvent, own.onEvent])) emit(listener, given.clock ?? clock, event);
    };
    return { ...own, component, clock: given.clock ?? clock, onEvent: own.onEvent ? both : onEvent };
  };

  const get = (id: BreakerId, given?: BreakerOptions): CircuitBreaker => {
    checkValue('get', 'id', id, is.object);
    const name = nameOf(id);
    let entry = entries.get(name);
    if (!entry) {
      checkOptions('breaker id', id, ID_CHECKS);
      const breaker = new CircuitBreaker(settingsFor(id, given), partitionOf(id));
      entry = { id: { ...id }, breaker, configured: given !== undefined };
      if (entries.size >= maxKeys) entries.delete(leastMissed(entries));
    } else if (given && !entry.configured) {
      entry.breaker.configure(settingsFor(id, given));
      entry.configured = true;
    }
    if (entry !== latest) {
      entries.delete(name);
      entries.set(name, entry);
      latest = entry;
    }
    return entry.breaker;
  };

  const isUsable = (component: string, tenant?: string): boolean =>
    entries.get(nameOf({ component, tenant }))?.breaker.usable ?? true;

  return {
    get,
    isUsable,
    usable: (components, tenant) => components.filter((component) => isUsable(component, tenant)),
    list: () =>
      Array.from(entries.values(), ({ id, breaker: { state, usable, retryAt } }) => ({
        ...id,
        state,
        usable,
        retryAt,
      })),
    probeFatal(tenant?: string): void {
      for (const { id, breaker } of entries.values()) if (id.tenant === tenant) breaker.probeFatal();
    },
    snapshot(): BreakerRegistrySnapshot {
      const all = Array.from(entries.values(), ({ id, breaker }) => ({ id: { ...id }, snapshot: breaker.snapshot() }));
      return { version: 1, breakers: all.filter(({ snapshot }) => snapshot.state !== 'closed' || snapshot.failures) };
    },
    restore(saved: BreakerRegistrySnapshot): void {
      checkValue('restore', 'snapshot', saved, isRegistrySnapshot);
      for (const [index, one] of saved.breakers.entries()) {
        checkOptions(`restore: breakers[${index}].id`, one?.id, ID_CHECKS);
        checkValue('restore', `breakers[${index}].snapshot`, one.snapshot, isSnapshot);
      }
      for (const { id, snapshot } of saved.breakers) get(id).restore(snapshot);
    },
  };
}

/** For events. A key made from a call's input, such as a URL, may hold a secret. */
function partitionOf({ tenant, key }: BreakerId): Pick<BreakerId, 'tenant' | 'key'> {
  return { ...(tenant !== undefined && { tenant }), ...(key !== undefined && { key: redact(key) }) };
}

const WORTH_KEEPING = { closed: 0, 'half-open': 1, open: 2, isolated: 3 };

/** Forgetting an open breaker would put a failing dependency back in service, so that comes last. */
function leastMissed(entries: Map<string, Entry>): string {
  let least = { name: '', worth: Infinity };
  for (const [name, { breaker }] of entries) {
    const worth = WORTH_KEEPING[breaker.isolated ? 'isolated' : breaker.state];
    if (worth === WORTH_KEEPING.closed) return name;
    if (worth < least.worth) least = { name, worth };
  }
  return least.name;
}
