import { redactValue, streamOf, TransientError } from '@evenkeel/core';
import { decodeValue, encodeValue } from '../codec.ts';
import { type Entry, labelOf, type Named } from './entry.ts';

/** Saves a value that cannot be stored as it is, such as an SDK's class instance. For a stream, it gets each chunk. */
export interface Codec<Value = unknown> {
  /** Turns the value into data that can be stored. */
  encode(value: Value): unknown;
  /** Rebuilds the value from what `encode` returned. */
  // biome-ignore lint/suspicious/noExplicitAny: it is whatever `encode` gave, and `unknown` would force a cast on each user
  decode(stored: any): Value;
  /** Wraps a replayed stream in the SDK's own class, for code that calls its methods. */
  decodeStream?(chunks: AsyncIterable<Value>): unknown;
}

export function encodeResult(call: Named, value: unknown, codec: Codec | undefined): string {
  return encodeValue(codec && value !== undefined ? codec.encode(value) : value, `the result of ${labelOf(call)}`);
}

export function decodeResult(call: Named, text: string | undefined, codec?: Codec): unknown {
  if (text === undefined) return undefined;
  const stored = decodeValue(text, `the result of ${labelOf(call)}`);
  return codec && stored !== undefined ? codec.decode(stored) : stored;
}

/** A finished call's value. A stream comes back as a list of its chunks. */
export function listedValue(entry: Entry, codec?: Codec): unknown {
  if (!entry.stream) return decodeResult(entry, entry.value, codec);
  return (decodeResult(entry, entry.value) as string[]).map((chunk) => decodeResult(entry, chunk, codec));
}

/** A finished call's value as the body first got it. `onThrow` sees what a stream that had failed throws again. */
export function replayedValue(entry: Entry, codec: Codec | undefined, onThrow: (error: unknown) => void): unknown {
  const value = listedValue(entry, codec);
  const { stream } = entry;
  if (!stream) return value;
  async function* chunks({ end, thrown }: NonNullable<Entry['stream']>): AsyncGenerator<unknown> {
    yield* value as unknown[];
    if (end === 'done') return;
    const error =
      decodeResult(entry, thrown) ??
      new TransientError(`The stream of ${labelOf(entry)} was read only this far when it was saved.`);
    onThrow(error);
    throw error;
  }
  return codec?.decodeStream?.(chunks(stream)) ?? streamOf(chunks(stream), stream.shape);
}

/** A write's input, where it can be stored. It is kept for `undo`, and replay does not need it. */
export function encodeInput(input: unknown): string | undefined {
  try {
    return encodeValue(input, 'the input');
  } catch {
    return undefined;
  }
}

const SHOWN_INPUT_CHARS = 20_000;

/** As much of a write's input as a person needs to settle a doubt: no secrets, and only the start of a large one. */
export function encodeShownInput(input: unknown): string | undefined {
  const shown = redactValue(input, { maxChars: SHOWN_INPUT_CHARS });
  const lacksNothing = !/\[(?:redacted|unreadable|\d+ bytes)\]|…/.test(JSON.stringify(shown) ?? '');
  // The input itself keeps its dates and maps.
  return (lacksNothing && encodeInput(input)) || encodeInput(shown);
}

export function decodeInput(entry: Entry): unknown {
  return entry.input === undefined ? undefined : decodeValue(entry.input, `the input of ${labelOf(entry)}`);
}
