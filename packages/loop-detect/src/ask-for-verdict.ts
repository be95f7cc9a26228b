import { cancellation, checkOptions, checkValue, is, type Schema } from '@evenkeel/core';
import { parseVerdict } from './parse-verdict.ts';

export interface VerdictRequest {
  /** Counts from 1. */
  attempt: number;
  /** From the second attempt: what was wrong with the last reply, worded for the model. */
  feedback?: string;
  signal?: AbortSignal;
}

export interface AskForVerdictOptions<Value, Fallback> {
  /** What a verdict must look like. Any Standard Schema works. */
  schema: Schema<Value>;
  /** Gives the value to use when no reply held a verdict. */
  fallback: (error: string) => Fallback | Promise<Fallback>;
  /** The most times to ask, including the first. Default: 3. */
  maxAttempts?: number;
  /** Cancels the attempt under way, and the rest. */
  signal?: AbortSignal;
}

/** `ok` is false when the value is the fallback's. */
export type AskedVerdict<Value, Fallback> =
  { ok: true; value: Value; attempts: number } | { ok: false; value: Fallback; attempts: number; error: string };

const DEFAULT_MAX_ATTEMPTS = 3;

/** Asks until a reply holds a valid verdict, a bounded number of times, then falls back. What `ask` throws passes through. */
export async function askForVerdict<Value, Fallback = Value>(
  ask: (request: VerdictRequest) => string | null | undefined | Promise<string | null | undefined>,
  options: AskForVerdictOptions<Value, Fallback>,
): Promise<AskedVerdict<Value, Fallback>> {
  checkValue('askForVerdict', 'ask', ask, is.fn);
  checkOptions('askForVerdict', options, {
    schema: is.required(is.schema),
    fallback: is.required(is.fn),
    maxAttempts: is.check('a whole number, 1 or more', (value) => Number.isInteger(value) && Number(value) >= 1),
    signal: is.signal,
  });
  const { schema, fallback, maxAttempts = DEFAULT_MAX_ATTEMPTS, signal } = options;

  let feedback: string | undefined;
  for (let attempt = 1; ; attempt++) {
    if (signal?.aborted) throw cancellation(signal);
    const parsed = await parseVerdict(await ask({ attempt, feedback, signal }), schema);
    if (parsed.ok) return { ...parsed, attempts: attempt };
    if (attempt === maxAttempts)
      return { ok: false, value: await fallback(parsed.error), attempts: attempt, error: parsed.error };
    feedback = `${parsed.error}\nAnswer again with one JSON value and nothing else.`;
  }
}
