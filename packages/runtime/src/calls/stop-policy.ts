import { CheckpointError } from '@evenkeel/checkpoint';
import {
  type AgentError,
  type Call,
  cancellation,
  type Failure,
  healAt,
  is,
  isOutcome,
  type Layer,
  merged,
  type Next,
  type Outcome,
  type Site,
  type Step,
} from '@evenkeel/core';
import { classify } from '@evenkeel/errors';
import { failedOutcome, type Tried, toOutcome } from '@evenkeel/errors/internal';
import type { RunStoppedError } from '../run/stop.ts';
import { RefusedWrite } from '../turns/approver.ts';
import type { FirstWrite } from '../writes/thread-writes.ts';
import type { Write } from '../writes/write.ts';
import type { ActiveCall } from './active-call.ts';
import { activeOf, type LayerCall } from './layer-call.ts';
import type { Route } from './route.ts';
import type { ToolSettings } from './settings.ts';

const repeatNote = (where: string): string =>
  `This was already done earlier in this ${where}, so it was not done again. This is the first result.`;

const HEAL_WAIT_MS = 600_000;

/** Decides what a failure means: an outcome for the model to read, an error for the program, or a stop. */
export const stopPolicyLayer: Layer = {
  name: 'stop policy',
  options: {
    keel: { suggestions: is.object },
    model: { optional: is.boolean },
    tool: { optional: is.boolean, alternative: is.text, suggestions: is.object, onDoubt: is.oneOf('stop', 'report') },
  },
  bind: (site) => (site.kind === 'tool' ? toolStep(site as Site<ToolSettings>) : modelStep(site as Route)),
};

/** Gives `decide` what the layers below made of a call, unless the call was cancelled or interrupted. */
async function tryBelow<Decision>(
  { name, keel: { clock } }: Site,
  call: Call,
  next: Next,
  decide: (tried: Tried<unknown>, call: Call) => Decision,
): Promise<Decision> {
  const { report, signal } = call;
  let tried: Tried<unknown>;
  try {
    const value = await next(call);
    tried = {
      served: true,
      value,
      servedBy: report.servedBy ?? name,
      failures: report.servedBy ? report.failures : [],
    };
  } catch (thrown) {
    const error = signal.aborted ? cancellation(signal) : classify(thrown, { clock });
    if (error.kind === 'cancelled') throw error === activeOf(call).interruption ? error.cause : error;
    tried = {
      served: false,
      failures: report.failures[0]?.error === error ? report.failures : [{ component: name, error }],
    };
  }
  return decide(tried, call);
}

/** An agent cannot go on without its model, so most of a model's failures stop the run. */
function modelStep(route: Route): Step {
  const { name, options, keel } = route;
  const routes = [route, ...route.fallbacks];
  const replyOf = (tried: Tried<unknown>, call: Call): unknown => {
    if (tried.served) return tried.value;
    const { agent } = activeOf(call);
    const fatal = tried.failures.findLast(({ error }) => error.kind === 'fatal');
    const { error, component } = fatal ?? (tried.failures[0] as Failure);
    if (options.optional) throw error;
    if (fatal) agent.haltForFatal(error, component);
    else if (error.kind === 'transient') {
      const backAt = tried.failures.flatMap(({ error: { retryAfterMs } }, index) => {
        const reopensAt = (call as LayerCall).through(routes[index]?.steps ?? []).outage()?.retryAt;
        return Math.max(retryAfterMs === undefined ? 0 : keel.clock.now() + retryAfterMs, reopensAt ?? 0) || [];
      });
      const resumeAt = backAt.length > 0 ? Math.ceil(Math.min(...backAt)) : undefined;
      const wouldWait = !healAt(route) && error.reason !== 'unknown' && (error.retryAfterMs ?? 0) <= HEAL_WAIT_MS;
      const hint = wouldWait ? ' (With heal: true, evenkeel would have waited for it.)' : '';
      agent.haltFor('unavailable', `${name} is unavailable (${error.reason}): ${error.message}${hint}`, {
        resumeAt,
        cause: error,
        place: { component: name },
      });
    }
    throw error;
  };
  return (call, next) => tryBelow(route, call, next, replyOf);
}

function toolStep(site: Site<ToolSettings>): Step {
  const { name: component, options, keel } = site;
  const { optional, alternative, onDoubt = optional ? 'report' : 'stop' } = options;
  const suggestions = merged(keel.options.suggestions, options.suggestions);

  const outcomeOf = (tried: Tried<unknown>, call: Call): Outcome => {
    // The journal makes the outcome that the caller gets, so the usual one need not be marked here.
    if (tried.served && tried.failures.length === 0 && !isOutcome(tried.value))
      return { status: 'ok', data: tried.value };
    // A denied permission often concerns one page or file.
    const fatal = tried.failures.findLast(({ error }) => error.kind === 'fatal' && error.reason !== 'permission');
    if (!fatal || tried.served || optional) return toOutcome(tried, { component, optional, alternative, suggestions });
    activeOf(call).agent.haltForFatal(fatal.error, fatal.component);
    throw fatal.error;
  };

  const stopForDoubt = (
    { agent, key }: ActiveCall,
    cause?: AgentError,
    first?: FirstWrite,
  ): RunStoppedError | undefined => {
    if (onDoubt === 'report') return agent.stop;
    const callId = first?.entry?.key ?? key;
    const run = first?.runId === undefined ? 'id' : JSON.stringify(first.runId);
    const message =
      `A call of ${component} may or may not have taken effect (${cause?.message.replace(/\.$/, '') ?? 'it was cancelled'}). ` +
      `Find out, then settle it with keel.runs.resolve(${run}, '${callId}', { done }).`;
    return agent.haltFor('in_doubt', message, { cause, place: { component, callId, runId: first?.runId } });
  };

  const write = async (sender: Write, call: Call, next: Next): Promise<Outcome> => {
    const active = activeOf(call);
    const end = await sender
      .serve(() => tryBelow(site, call, next, (tried) => tried))
      .catch((thrown: unknown) => {
        if (thrown instanceof RefusedWrite) return { how: 'refused', outcome: thrown.outcome } as const;
        if (thrown instanceof CheckpointError && thrown.code === 'replay_mismatch')
          call.halt('fatal', thrown.message, thrown);
        else if (sender.isInDoubt) stopForDoubt(active);
        throw thrown;
      });
    switch (end.how) {
      case 'routed':
        return outcomeOf(end.routed, call);
      case 'returned':
        return outcomeOf({ served: true, value: end.value, servedBy: component, failures: [] }, call);
      case 'repeated':
        call.report.final = true;
        return {
          status: 'ok',
          data: end.value,
          suggestion: repeatNote(end.first?.runId === undefined ? 'run' : 'conversation'),
        };
      case 'refused':
        call.report.final = true;
        return end.outcome;
      case 'unusable':
        return failedOutcome({ component, error: end.error, write: 'happened' }, suggestions);
      case 'in_doubt': {
        const stop = stopForDoubt(active, end.error, end.first);
        if (stop) throw stop;
        return failedOutcome({ component, error: end.error, write: 'in_doubt' }, suggestions);
      }
    }
  };

  return (call, next) => {
    const { sender } = activeOf(call);
    return sender ? write(sender, call, next) : tryBelow(site, call, next, outcomeOf);
  };
}
