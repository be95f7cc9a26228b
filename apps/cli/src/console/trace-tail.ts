import { stat } from 'node:fs/promises';
import { attempt } from '@evenkeel/core';
import { CliError } from '../cli-error.ts';
import { findLogs } from '../input/find-logs.ts';
import { readLines } from '../input/read-lines.ts';
import { isTraceLine, type TraceEvent, toTraceEvent } from '../input/trace-event.ts';

interface Progress {
  inode: number;
  size: number;
  /** Where the next read starts, and how many of the events came before that. */
  start: number;
  settled: number;
  events: TraceEvent[];
  /** Why the file could not be read to its end. */
  problem?: string;
}

const TRACE_NAME = /\.(?:jsonl|ndjson)(?:\.gz|\.zst)?$/i;
const COMPRESSED = /\.(?:gz|zst)$/i;

/** One run's events in some trace files, which may grow, be rotated or appear later. Each byte is read once. */
export class TraceTail {
  readonly #paths: readonly string[];
  readonly #runId: string;
  #files = new Map<string, Progress>();

  /** `paths` are files, and folders to search. */
  constructor(paths: readonly string[], runId: string) {
    this.#paths = paths;
    this.#runId = runId;
  }

  /** Of the last `read`: each file that it could not read to its end, and why. */
  get problems(): string[] {
    return [...this.#files.values()].flatMap(({ problem }) => problem ?? []);
  }

  async read(): Promise<TraceEvent[]> {
    const logs = this.#paths.flatMap((path) => attempt(() => findLogs([path], () => {})) ?? []);
    const names = new Set(logs.flatMap(({ path, foundIn }) => (!foundIn || TRACE_NAME.test(path) ? path : [])));
    const files = new Map<string, Progress>();
    for (const name of names) {
      const progress = await this.#readOn(name);
      if (progress) files.set(name, progress);
    }
    this.#files = files;
    return [...files.values()].flatMap(({ events }) => events);
  }

  async #readOn(file: string): Promise<Progress | undefined> {
    const { ino: inode, size } = (await stat(file).catch(() => undefined)) ?? {};
    if (inode === undefined || size === undefined) return undefined;
    const known = this.#files.get(file);
    if (known?.inode === inode && known.size === size) return known;
    const hasGrown = known?.inode === inode && known.size < size && !COMPRESSED.test(file);
    const { start, settled, events: earlier } = hasGrown ? known : { start: 0, settled: 0, events: [] };

    const events = earlier.slice(0, settled);
    const mention = JSON.stringify(this.#runId);
    let end = start;
    let last = '';
    const onBytes = (count: number): void => {
      end += count;
    };
    try {
      for await (const lines of readLines(file, { start, onBytes, onWarning() {} })) {
        last = lines.at(-1) ?? last;
        for (const line of lines) {
          const value: unknown = line.includes(mention) && attempt(() => JSON.parse(line));
          if (isTraceLine(value) && value.runId === this.#runId) events.push(toTraceEvent(value, file));
        }
      }
    } catch (error) {
      if (!(error instanceof CliError)) throw error;
      // One damaged or forbidden file in a folder of logs must not take away every run's page.
      return { inode, size, events, start, settled, problem: error.message };
    }
    // A file that ends in the middle of a line is read again from the same place.
    return { inode, size, events, ...(last === '' ? { start: end, settled: events.length } : { start, settled }) };
  }
}
