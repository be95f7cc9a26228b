import {
  type Call,
  type ComponentError,
  type Layer,
  markOutcome,
  merged,
  type Next,
  type Outcome,
  PermanentError,
  read,
  redactValue,
  type Site,
  type Step,
} from '@evenkeel/core';
import { failedOutcome } from '@evenkeel/errors/internal';
import type { CallStart } from '../events.ts';
import { type CallResult, STEP_OPTIONS, toStepError } from '../journal.ts';
import { senderFor } from '../writes/sender-for.ts';
import { journaled } from './journaled.ts';
import { activeOf } from './layer-call.ts';
import type { ToolSettings } from './settings.ts';
import { rewrapStream, wrapperOf } from './wrapped-stream.ts';

/** All of an outcome but its data. A plain `ok` has none. */
type Meta = { status: Outcome['status']; errors?: ComponentError[]; suggestion?: string } | undefined;

const CHECKS = { codec: STEP_OPTIONS.codec };

/** Gives back a call's saved result, or saves the new one. */
export const journalLayer: Layer = {
  name: 'journal',
  options: { tool: CHECKS, model: CHECKS },
  bind: (site) => (site.kind === 'tool' ? toolStep(site as Site<ToolSettings>) : modelStep(site)),
};

function modelStep({ options: { model, provider } }: Site): Step {
  const ask = async (call: Call, next: Next): Promise<CallResult> => {
    const { agent } = activeOf(call);
    if (agent.isWrappingUp && agent.modelCalls++ > 0)
      throw new PermanentError('wrapUp may make one model call.', { reason: 'bug' });
    const value = await next(call);
    // A layer marks a reply as final when asking again could repeat what a tool of the provider's has done.
    return { value, meta: wrapperOf(activeOf(call), value), final: call.report.final };
  };
  return async (call, next) => {
    const introduce = (): CallStart => {
      const named = model ?? read(call.input, 'model');
      return { model: typeof named === 'string' ? named : undefined, provider };
    };
    return rewrapStream(await journaled(activeOf(call), () => ask(call, next), { introduce }));
  };
}

function toolStep(site: Site<ToolSettings>): Step {
  const { name: component, options, keel } = site;
  const suggestions = merged(keel.options.suggestions, options.suggestions);
  const describe = ({ meta }: CallResult<Meta>): object => meta ?? {};
  return (call, next) => {
    const active = activeOf(call);
    if (options.effect !== 'read' && !call.replayed) active.sender = senderFor(site, active, call.signal);
    const onUnstorable = (thrown: unknown): CallResult<Meta> => {
      const error = new PermanentError(toStepError(thrown).message, { reason: 'invalid_output' });
      return toResult(failedOutcome({ component, error, write: active.write && 'happened' }, suggestions));
    };
    const work = (): Promise<CallResult<Meta>> =>
      next(call).then((outcome) => toResult(outcome as Outcome, call.report.final));
    const introduce = (): CallStart => ({ input: redactValue(call.input) });
    return journaled(active, work, { onUnstorable, introduce, describe }).then((result) => {
      call.report.final = result.final;
      return toOutcome(result);
    });
  };
}

function toResult(outcome: Outcome, final?: boolean): CallResult<Meta> {
  const { suggestion } = outcome;
  if (outcome.status === 'ok')
    return { value: outcome.data, meta: suggestion ? { status: 'ok', suggestion } : undefined, final };
  const meta = { status: outcome.status, errors: outcome.errors, suggestion };
  if (outcome.status !== 'failed') return { value: outcome.data, meta, final };
  const { kind, reason, message } = outcome.errors[0] as ComponentError;
  return { meta, failure: { kind, reason, message }, final };
}

function toOutcome({ value, meta }: CallResult<Meta>): Outcome {
  if (!meta) return markOutcome({ status: 'ok', data: value });
  // A copy, since the journal keeps its own for the next replay.
  const { status, ...rest } = structuredClone(meta);
  return markOutcome((status === 'failed' ? { status, ...rest } : { status, data: value, ...rest }) as Outcome);
}
