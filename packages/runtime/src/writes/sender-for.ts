import { runTimed, type Site } from '@evenkeel/core';
import { classify } from '@evenkeel/errors';
import type { ActiveCall } from '../calls/active-call.ts';
import type { ToolSettings } from '../calls/settings.ts';
import { Scope } from '../journal.ts';
import { Frame } from '../run/frame.ts';
import { reviewOf } from '../turns/approver.ts';
import { type Reconciled, Write, type WriteRoute } from './write.ts';

const SETTLE_MS = { least: 1_000, most: 30_000 };

/** The write that a live call of this tool makes. */
export function senderFor(site: Site<ToolSettings>, call: ActiveCall, signal: AbortSignal): Write {
  // A fallback that is not a guarded tool has no `once` or `reconcile`. Of two routes with one name, the first counts.
  const sites = [site, ...(site.fallbacks as Site<ToolSettings>[])].reverse();
  return new Write(call, {
    idempotent: site.options.effect === 'idempotent',
    routes: new Map(sites.map((one) => [one.name, routeFor(one, call, signal)])),
    codecOf: (tool) => call.run.host.tools.latest(tool)?.codec,
    signal,
    rules: site.rules,
    review: reviewOf(call),
  });
}

function routeFor(
  { options, timeoutMs, keel: { clock } }: Site<ToolSettings>,
  call: ActiveCall,
  signal: AbortSignal,
): WriteRoute {
  const { reconcile, once = false } = options;
  const { settleMs = Math.min(Math.max(timeoutMs, SETTLE_MS.least), SETTLE_MS.most) } = options;
  const ask = (getSignal: () => AbortSignal): ReturnType<NonNullable<typeof reconcile>> => {
    const context = { signal: getSignal(), attempt: 1, idempotencyKey: call.idempotencyKey };
    // It asks about the present, so a guarded call inside it must never be answered from the journal.
    const enter = (): Scope => Scope.unrepeatable(call.session, [...call.enclosing, call.key]);
    return new Frame(call.frame, enter, { callId: call.key, aborter: context, isWrite: true }).run(() =>
      reconcile?.(call.spec.input, context),
    );
  };
  const answer = async (): Promise<Reconciled | undefined> => {
    const given = await runTimed(ask, { timeoutMs, clock, classify }, signal).catch(() => undefined);
    return typeof given?.done === 'boolean' ? given : undefined;
  };
  return { once, reconcile: reconcile && answer, settleMs };
}
