import { randomBytes } from 'node:crypto';
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] as number;
export const rounded = (value: number): number => Number(value.toPrecision(3));

export const twoKb = (): string => randomBytes(1024).toString('hex');

export const machine = (): string =>
  `Node ${process.version}, ${process.platform} ${process.arch}, ${availableParallelism()} × ${cpus()[0]?.model}`;

export async function elapsedMs(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** Each round gives every contender a turn, so that a slow spell of the machine falls on them all. */
export async function interleaved<Name extends string, Sample>(
  rounds: number,
  contenders: Record<Name, () => Promise<Sample>>,
): Promise<Record<Name, Sample[]>> {
  const names = Object.keys(contenders) as Name[];
  const samples = Object.fromEntries(names.map((name) => [name, [] as Sample[]])) as Record<Name, Sample[]>;
  for (let round = 0; round < rounds; round++) {
    for (const name of names) {
      samples[name].push(await contenders[name]());
    }
  }
  return samples;
}

/** `diskMb` is the size of the database with its write-ahead log. */
export async function withDatabase<Result>(
  work: (path: string, diskMb: () => number) => Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'evenkeel-bench-'));
  const diskMb = (): number =>
    readdirSync(folder).reduce((sum, file) => sum + statSync(join(folder, file)).size, 0) / 1e6;
  try {
    return await work(join(folder, 'runs.db'), diskMb);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Prints a Markdown table, with a column for each field that any row has. */
export function report(title: string, rows: Record<string, object>): void {
  const columns = [...new Set(Object.values(rows).flatMap((row) => Object.keys(row)))];
  const lines = [
    ['', ...columns],
    ['---', ...columns.map(() => '---:')],
    ...Object.entries(rows).map(([name, row]) => [name, ...columns.map((column) => Reflect.get(row, column))]),
  ];
  console.log(`\n${title}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`);
}
