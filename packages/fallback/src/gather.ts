import {
  type AgentError,
  type ComponentError,
  checkOptions,
  checkValue,
  type DataOf,
  is,
  markOutcome,
  type Outcome,
} from '@evenkeel/core';
import { toLogRecord } from '@evenkeel/errors';
import { checkResult, errorOf, suggest, toOutcome } from '@evenkeel/errors/internal';
import { report } from './events.ts';
import { type FallbackContext, SHARED_CHECKS, type SharedOptions } from './options.ts';
import { tryInOrder } from './try-in-order.ts';

type Part = (context: FallbackContext) => unknown;

/** The data of each part that answered. */
export type Gathered<Parts extends Record<string, Part>> = {
  [Name in keyof Parts]?: DataOf<Awaited<ReturnType<Parts[Name]>>>;
};

export interface GatherOptions<Name extends string = string> extends SharedOptions {
  /** The parts that must succeed. If one of them fails, the outcome is `failed`. Default: none. */
  required?: readonly Name[];
  /** Given to each part. When a part is cancelled, `gather` rejects. */
  signal?: AbortSignal;
}

interface Settled {
  name: string;
  outcome: Outcome;
  /** Why the part is missing, if it is. */
  error?: AgentError;
}

/**
 * Runs named parts side by side. The outcome is `ok` with them all, `partial` with some, or `failed` with none.
 *
 * @example await gather({ profile: () => getProfile(id), orders: () => getOrders(id) })
 */
export async function gather<Parts extends Record<string, Part>>(
  parts: Parts,
  options: GatherOptions<keyof Parts & string> = {},
): Promise<Outcome<Gathered<Parts>>> {
  checkValue('gather', 'parts', parts, is.object);
  checkOptions('gather', options, { ...SHARED_CHECKS, required: is.array, signal: is.signal });
  const { component = 'gather', required = [], suggestions } = options;
  for (const [name, part] of Object.entries(parts)) checkValue('gather', `parts.${name}`, part, is.fn);
  for (const name of required) checkValue('gather', 'each of required', name, is.oneOf(...Object.keys(parts)));

  const settled = await Promise.all(Object.entries(parts).map(([name, part]) => settle(name, part, options)));
  const errors: ComponentError[] = settled.flatMap(({ outcome }) => (outcome.status === 'ok' ? [] : outcome.errors));
  const missing = settled.filter(({ error }) => error);
  const present = settled.flatMap(({ name, outcome }) => (outcome.status === 'failed' ? [] : [{ name, ...outcome }]));

  const needed = present.length === 0 ? missing : missing.filter(({ name }) => required.includes(name));
  if (needed.length > 0) {
    return markOutcome({ status: 'failed', errors, suggestion: join(needed.map(({ outcome }) => outcome.suggestion)) });
  }

  const data = Object.fromEntries(present.map((part) => [part.name, part.data])) as Gathered<Parts>;
  const error = missing[0]?.error;
  const suggestion = join([
    error && suggest({ component, error, missing: missing.map(({ name }) => name) }, suggestions),
    ...present.map((part) => part.suggestion),
  ]);
  if (errors.length === 0) return markOutcome({ status: 'ok', data, ...(suggestion && { suggestion }) });
  const whole = !error && present.every(({ status }) => status !== 'partial');
  return markOutcome({ status: whole ? 'degraded' : 'partial', data, errors, suggestion });
}

async function settle(name: string, part: Part, options: GatherOptions): Promise<Settled> {
  const { signal, rules, suggestions, clock } = options;
  const run = async (): Promise<unknown> => checkResult(await part({ signal }), { rules });
  const tried = await tryInOrder([{ component: name, run }], { signal, rules, clock });
  const outcome = toOutcome(tried, { component: name, suggestions });
  if (outcome.status !== 'failed') return { name, outcome };
  const error = tried.failures[0]?.error ?? errorOf(outcome);
  report(options, { type: 'fallback.part_failed', component: name, error: toLogRecord(error) });
  return { name, outcome, error };
}

function join(sentences: (string | undefined)[]): string {
  return [...new Set(sentences.filter(Boolean))].join(' ');
}
