import { type AgentError, type Failure, is, type Layer, read } from '@evenkeel/core';
import { withCompaction } from './compaction.ts';
import { tryInOrder } from './try-in-order.ts';

export interface FallbackLayerOptions {
  /**
   * Which errors are worth a fallback. `budget` never is, and throwing counts as false. Default: all but
   * `invalid_input`, `command_failed` and `blocked`.
   */
  fallbackIf?: (error: AgentError) => boolean;
}

export interface CompactionLayerOptions<Input = unknown> {
  /** Shortens an input that overflowed the context, for one more try. */
  compact?: (input: Input, error: AgentError) => Input | Promise<Input>;
}

const CHECKS = { fallback: is.either(is.fn, is.object, is.array), fallbackIf: is.fn };

/** The check of a model's reply marks a failure after which the provider may have acted, or a reader has seen text. */
const isFinal = (error: AgentError): boolean => read(error, 'isFinal') === true;

/** Tries each fallback in order, through layers of its own. The call's report says which failed and which served. */
export const fallbackLayer: Layer<FallbackLayerOptions> = {
  name: 'fallback',
  options: { tool: CHECKS, model: CHECKS },
  bind({ name, fallbacks, options: { fallbackIf }, keel: { clock } }, below) {
    if (fallbacks.length === 0) return undefined;
    const others = fallbacks.map((site) => ({ component: site.name, send: below(site) }));

    return async (call, next) => {
      const { signal, onEvent, report } = call;
      const routes = [{ component: name, send: next }, ...others];
      const candidates = routes.map(({ component, send }) => ({ component, run: () => send(call) }));
      const veto = (error: AgentError): boolean => call.effect.happened !== 'no' || isFinal(error);
      const tried = await tryInOrder(candidates, { signal, fallbackIf, veto, clock, onEvent });
      report.failures = tried.failures;
      if (!tried.served) return lastResort(tried.failures);
      if (tried.failures.length > 0) report.servedBy = tried.servedBy;
      return tried.value;
    };
  },
};

/** A model's error may offer the poor reply that it stands for, which is better than none. */
function lastResort(failures: readonly Failure[]): unknown {
  // An earlier failure would have the call waited on, and sent again.
  const { error: last } = failures.at(-1) as Failure;
  if (isFinal(last)) throw last;
  const [offered] = failures.flatMap(({ error }) => (read(error, 'lastResort') as (() => unknown) | undefined) ?? []);
  if (offered && failures.every(({ error }) => error.kind !== 'fatal')) return offered();
  throw (failures[0] as Failure).error;
}

/** Each call's shorter input, by its report, so that the fallbacks share it. */
const shortened = new WeakMap<object, unknown>();

/** Tries a model once more with a shorter input, if it overflows. */
export const compactionLayer: Layer<CompactionLayerOptions> = {
  name: 'compaction',
  options: { model: { compact: is.fn } },
  bind({ called: { compact }, keel: { clock } }) {
    if (!compact) return undefined;
    return (call, next) => {
      const { report, onEvent } = call;
      const compactOnce = (input: unknown, error: AgentError): unknown => {
        shortened.set(report, shortened.get(report) ?? call.inside(() => compact(input, error)));
        return shortened.get(report);
      };
      return withCompaction((input) => next(call.with({ input })), call.input, compactOnce, { clock, onEvent });
    };
  },
};
