import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { traceFile } from './index.ts';

const SECRET = `sk-proj-${'Zq7'.repeat(12)}`;
let folder;
let path;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'evenkeel-trace-'));
  path = join(folder, 'trace.jsonl');
  return () => rmSync(folder, { recursive: true });
});

const linesOf = (file) => readFileSync(file, 'utf8').trimEnd().split('\n');
const recordsOf = (file) => linesOf(file).map((line) => JSON.parse(line));

function written(events, options) {
  const trace = traceFile(path, options);
  for (const event of events) trace({ at: 1, ...event });
  trace.close();
  return recordsOf(path);
}

test('the events of format 1 are written as its fixture has them', () => {
  const fixture = recordsOf(new URL('../test/fixtures/trace-v1.jsonl', import.meta.url));
  const records = written(fixture.map(({ evenkeel: _version, step: _step, ...event }) => event));
  expect(records).toEqual(fixture.map((record) => ({ ...record, writer: records[0].writer })));
});

test('steps count within each body, and go on after a resume', () => {
  const call = (type, callId, parentCallId) => ({ type: `call.${type}`, runId: 'r', callId, parentCallId });
  const records = written([
    { type: 'run.started', runId: 'r' },
    call('replayed', 'a'),
    call('started', 'b'),
    call('started', 'b1', 'b'),
    { type: 'retry.scheduled', runId: 'r', callId: 'b' },
    call('started', 'c'),
  ]);
  expect(records.map(({ step }) => step)).toEqual([undefined, 0, 1, 0, 1, 2]);
});

test('secrets are removed, and a large value is cut without harm to the fields after it', () => {
  const input = { password: 'hunter2', note: SECRET };
  const [record] = written([{ type: 'call.finished', input, value: 'y '.repeat(1e6), key: SECRET, status: 'ok' }], {
    maxChars: 100,
  });
  expect(readFileSync(path, 'utf8')).not.toMatch(/hunter2|Zq7/);
  expect(record.value.length).toBeLessThan(110);
  expect(record.status).toBe('ok');
});

test('maxChars 0 leaves arguments and results out', () => {
  expect(written([{ type: 'call.finished', input: 1, value: 2 }], { maxChars: 0 })).toEqual([
    { evenkeel: 1, type: 'call.finished', at: 1 },
  ]);
});

test('processes that share a file and are killed lose no event and mix no lines', async () => {
  const script = join(import.meta.dirname, '../test/trace-and-die.ts');
  const start = (writer) => spawn(process.execPath, ['--conditions=evenkeel-source', script, path, writer, '200']);
  const exits = await Promise.all(['a', 'b'].map((writer) => once(start(writer), 'exit')));
  expect(exits.map(([, signal]) => signal)).toEqual(['SIGKILL', 'SIGKILL']);
  const records = linesOf(path)
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  for (const writer of ['a', 'b']) {
    expect(records.filter(({ runId }) => runId === writer).map(({ at }) => at)).toEqual([...Array(200).keys()]);
  }
});

test('a torn last line does not spoil the next process’s first', () => {
  writeFileSync(path, '{"evenkeel":1,"ty');
  const trace = traceFile(path);
  trace({ type: 'run.started', at: 2 });
  trace.close();
  expect(linesOf(path)).toEqual(['{"evenkeel":1,"ty', '{"evenkeel":1,"type":"run.started","at":2}']);
});

test('the file and its folders are made private, and nothing is written after close', () => {
  const nested = join(folder, 'a/b/trace.jsonl');
  const trace = traceFile(nested);
  trace.close();
  trace.close();
  trace({ type: 'run.started', at: 1 });
  expect(statSync(nested).size).toBe(0);
  expect(statSync(nested).mode & 0o777).toBe(0o600);
});

test.runIf(existsSync('/dev/full'))('a full disk is reported once', () => {
  const onError = vi.fn();
  const trace = traceFile('/dev/full', { onError });
  for (const at of [1, 2]) trace({ type: 'run.started', at });
  trace.close();
  expect(onError.mock.calls.map(([error]) => error.message)).toEqual([expect.stringContaining('ENOSPC')]);
});

test('a bad path or option is refused at once', () => {
  expect(() => traceFile(folder)).toThrow(`cannot open ${folder}`);
  expect(() => traceFile(path, { maxChars: -1 })).toThrow('maxChars must be');
});
