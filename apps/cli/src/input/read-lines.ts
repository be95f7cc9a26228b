import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import zlib from 'node:zlib';
import { CliError } from '../cli-error.ts';

export const STDIN = '-';
/** The most that is held and parsed at once: one line, or one JSON document. */
export const MAX_RECORD_CHARS = 64 * 2 ** 20;

export interface Reading {
  onWarning(message: string): void;
  onBytes?(count: number): void;
  /** The byte to start at, in a file that is not compressed. */
  start?: number;
}

export function tooLarge(file: string, line: number): CliError {
  const advice = 'Write it as JSON Lines, with one call or one run on each line.';
  return new CliError('too_large', `${file}: the record that starts on line ${line} is over 64 MB. ${advice}`);
}

function bytesOf(file: string, { onBytes, start }: Reading): AsyncIterable<Buffer> {
  async function* counted(): AsyncGenerator<Buffer> {
    for await (const bytes of file === STDIN ? process.stdin : createReadStream(file, { start })) {
      onBytes?.(bytes.length);
      yield bytes;
    }
  }
  if (!/\.(?:gz|zst)$/i.test(file)) return counted();
  // A failure anywhere in the pipeline reaches the reader of its last stream.
  return pipeline(counted(), /gz$/i.test(file) ? zlib.createGunzip() : zlib.createZstdDecompress(), () => {});
}

async function* readText(file: string, reading: Reading): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  try {
    for await (const bytes of bytesOf(file, reading)) yield decoder.decode(bytes, { stream: true });
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    if (code === 'ENOENT') throw new CliError('not_found', `${file}: there is no such file.`, { cause });
    throw new CliError('unreadable', `${file}: ${message}`, { cause });
  }
}

/** A file's lines, a batch at a time. Unlike `readline`, it splits on line feeds alone and bounds a line's length. */
export async function* readLines(file: string, reading: Reading): AsyncGenerator<string[]> {
  let count = 0;
  let rest = '';
  for await (const text of readText(file, reading)) {
    const lines = text.split('\n');
    lines[0] = rest + lines[0];
    if (lines[0].length > MAX_RECORD_CHARS) throw tooLarge(file, count + 1);
    rest = lines.pop() as string;
    count += lines.length;
    yield lines;
  }
  yield [rest];
}
