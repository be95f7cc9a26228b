import { randomBytes } from 'node:crypto';
import { appendFileSync, closeSync, fstatSync, mkdirSync, openSync, readSync } from 'node:fs';
import { dirname } from 'node:path';
import { checkOptions, checkValue, type EventEnvelope, is } from '@evenkeel/core';
import { RECORD_CHECKS, type RecordOptions, toEventRecord } from './event-record.ts';
import { stepNumbers } from './step-numbers.ts';
import { tell, warn } from './warn.ts';

/** The version of the trace format. Every line carries it, as `evenkeel`. */
export const TRACE_FORMAT = 1;

export interface TraceFileOptions extends RecordOptions {
  /** Told when writes begin to fail, as on a full disk. Default: a process warning. */
  onError?: (error: Error) => void;
}

/** A listener for `onEvent`. */
export interface TraceFile {
  (event: EventEnvelope): void;
  /** Closes the file. Nothing waits to be written, and later events are dropped. */
  close(): void;
}

/**
 * Appends every event to a JSON Lines file before the run goes on, so a killed process loses none.
 * Makes the file and its folders if need be, and throws at once if it cannot.
 *
 * @example
 * const keel = createKeel({ onEvent: traceFile('.evenkeel/trace.jsonl') });
 */
export function traceFile(path: string, options: TraceFileOptions = {}): TraceFile {
  checkValue('traceFile', 'path', path, is.text);
  checkOptions('traceFile', options, { ...RECORD_CHECKS, onError: is.fn });
  const { onError = warn } = options;
  const stepOf = stepNumbers();
  // Two processes may write to one file at once, about different runs with the same id.
  const writer = randomBytes(6).toString('base64url');
  let file: number | undefined = openForAppending(path);
  let state: 'new' | 'writing' | 'failing' = 'new';

  function write(event: EventEnvelope): void {
    if (file === undefined) return;
    const place = event.runId === undefined ? undefined : { step: stepOf(event), writer };
    const line = JSON.stringify({ evenkeel: TRACE_FORMAT, ...toEventRecord(event, options), ...place });
    try {
      // A line that a crash or a full disk tore must not take the next one with it.
      const gap = state !== 'writing' && endsMidLine(file) ? '\n' : '';
      appendFileSync(file, `${gap}${line}\n`);
      state = 'writing';
    } catch (cause) {
      if (state === 'failing') return;
      state = 'failing';
      tell(onError, new Error(`Events are missing from the trace ${path}: ${(cause as Error).message}`, { cause }));
    }
  }

  function close(): void {
    if (file !== undefined) closeSync(file);
    file = undefined;
  }

  return Object.assign(write, { close });
}

function openForAppending(path: string): number {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    return openSync(path, 'a+', 0o600);
  } catch (cause) {
    throw new Error(`traceFile: cannot open ${path}: ${(cause as Error).message}`, { cause });
  }
}

function endsMidLine(file: number): boolean {
  const { size } = fstatSync(file);
  const last = Buffer.alloc(1);
  return size > 0 && readSync(file, last, 0, 1, size - 1) === 1 && last.toString() !== '\n';
}
