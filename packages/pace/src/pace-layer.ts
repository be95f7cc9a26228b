import { AgentError, atEachSite, is, isAgentError, type Layer, type Site, settingsAt } from '@evenkeel/core';
import { callerAt, DEPENDENCIES, dependencyOf, waitMsAt } from './dependency.ts';
import type { Slot } from './group.ts';
import { guessReplyTokens, guessTokens } from './guess-tokens.ts';
import { PACE_CHECKS, type PaceSettings } from './options.ts';
import { outlastingRetries, type Patience, type Retries } from './patience.ts';
import { sendPaced } from './send-paced.ts';
import type { Size } from './stated-limits.ts';
import { leftEarly } from './wait-for-return.ts';

/** How long a call stays with a dependency that serves nobody, when a fallback comes next. */
const BEFORE_FALLBACK_MS = 2_500;
/** And when the call is optional: as long as a retry would wait for a Retry-After. */
const OPTIONAL_MS = 60_000;

/** A call's patience on its first pass, and once it has come back as a probe because no fallback could serve it. */
function patienceAt(site: Site, waitMs: number): Record<'first' | 'probe', Patience> {
  const mayBeManyHosts = site.kind === 'tool';
  const retries = settingsAt<Retries>(site, 'retry') || { maxAttempts: 1 };
  const stayMs = outlastingRetries(site.called.optional ? Math.min(waitMs, OPTIONAL_MS) : waitMs, retries);
  const probe = { stayMs, mayBeManyHosts };
  return { probe, first: site.isLast ? probe : { stayMs: () => Math.min(waitMs, BEFORE_FALLBACK_MS), mayBeManyHosts } };
}

function sizeAt({ kind, options }: Site, input: unknown): Size {
  const { tokens, inputTokens, outputTokens } = options.estimate?.(input) ?? {};
  const isModel = kind === 'model';
  return {
    tokens: tokens ?? (inputTokens ?? (isModel ? guessTokens(input) : 0)) + (outputTokens ?? 0),
    replyTokens: isModel && (tokens ?? outputTokens) === undefined ? guessReplyTokens(input) : 0,
  };
}

const pace = is.settings(PACE_CHECKS);

/** Decides when an attempt may start. Under `heal`, an attempt that is refused for its rate queues again. */
export const paceLayer: Layer = {
  name: 'pace',
  options: { keel: { pace }, ...atEachSite({ pace }) },
  bind(site) {
    const { name, keel, isLast, timeoutMs } = site;
    // A fallback is another dependency, which has limits of its own.
    const settings = settingsAt<PaceSettings>({ ...site, inherited: {} }, 'pace') || {};
    const waitMs = waitMsAt(site);
    if (waitMs === undefined && Object.keys(settings).length === 0) return undefined;
    const { clock } = keel;
    const patience = waitMs === undefined ? undefined : patienceAt(site, waitMs);
    const [{ groups, healths, fleet }, keyOf, callerOf] = [
      keel.state(DEPENDENCIES),
      dependencyOf(site),
      callerAt(site),
    ];
    const named = settings.group && JSON.stringify(settings.group);
    // The limits of a group hold from its first call, whichever member makes that.
    if (named) groups.get(named).stated.add(settings);
    /** A call may come here several times, and its attempts are numbered through. */
    const attempts = new WeakMap<object, number>();

    return async (call, next) => {
      const { report, isProbe } = call;
      const key = keyOf(call);
      const [group, health, caller] = [groups.get(named ?? key), healths.get(key), callerOf(call)];
      group.stated.add(settings);
      fleet?.watch(named ?? key, group, key, health);
      const openMs = health.openElsewhereMs(clock.now());
      if (openMs > 0 && !isProbe) {
        throw new AgentError(`${name} is out of service after repeated failures in another process.`, {
          reason: 'circuit_open',
          retryAfterMs: openMs,
        });
      }

      let tokensBefore = 0;
      try {
        const value = await sendPaced(group, {
          caller,
          name,
          settings,
          clock,
          patience: isProbe ? patience?.probe : patience?.first,
          unreadMs: timeoutMs,
          // A tool's calls may go to many hosts, and differ too much in how long they take.
          mayCrowd: patience && site.kind === 'model',
          within: call.carried<Slot>(group),
          guessSize: () => sizeAt(site, call.input),
          usedTokens: () => Number(report.usage?.tokens ?? 0) - tokensBefore || undefined,
          headers: () => report.headers,
          send(slot) {
            const attempt = Math.max(call.attempt, (attempts.get(report) ?? 0) + 1);
            attempts.set(report, attempt);
            tokensBefore = Number(report.usage?.tokens ?? 0);
            report.headers = undefined;
            return next((attempt === call.attempt ? call : call.with({ attempt })).carry(group, slot));
          },
        });
        health.served(caller, clock.now());
        return value;
      } catch (error) {
        if (!isAgentError(error) || error.kind !== 'transient') throw error;
        if (!isLast && !isProbe && error.reason === 'rate_limit') leftEarly.add(error);
        if (waitMs !== undefined && error.reason !== 'rate_limit') {
          const outage = call.outage();
          health.failed(caller, error, outage?.isOpen ? outage.retryAt : undefined, clock.now());
        }
        throw error;
      }
    };
  },
};
