import { readFileSync } from 'node:fs';
import { sqliteStore } from 'evenkeel';
import { expect, test } from 'vitest';
import { jsonLines, TRACE_FIXTURE, workspace } from '../../test/cli.ts';
import { runIncident } from '../../test/incident.ts';
import { writeReport } from '../index.ts';

const event = (type, at, fields) => ({ evenkeel: 1, type, at, runId: 'r', ...fields });

test('what cannot be drawn is refused with its cause, and the trace is never written over', async () => {
  const { save, path } = workspace();
  const trace = save('t.jsonl', readFileSync(TRACE_FIXTURE));
  const many = save(
    'many.jsonl',
    jsonLines(Array.from({ length: 1_001 }, (_, run) => event('run.started', 0, { runId: `${run}` }))),
  );
  await expect(writeReport(trace, trace)).rejects.toThrow('would be written over');
  await expect(writeReport(trace, path('p.html'), { runId: 'x' })).rejects.toThrow('it has no run "x"');
  await expect(writeReport(save('o.json', '{"steps":[]}'), path('p.html'))).rejects.toThrow('not an evenkeel trace');
  await expect(writeReport(many, path('p.html'))).rejects.toThrow('Choose one run with --run');
  expect((await writeReport(many, path('p.html'), { runId: '7' })).runs).toMatchObject([{ id: '7' }]);
});

test('the command draws a trace or a stored run, and prints the path', async () => {
  const { run, path } = workspace();
  const store = sqliteStore(path('.evenkeel/runs.db'));
  await runIncident({ store, page: { password: 'hunter2' } }).finally(() => store.close());
  expect((await run(['report', TRACE_FIXTURE])).stdout).toMatch(/evenkeel-report\.html\n$/);
  const { json } = await run(['report', '--run', 'ticket-1042', '--out', 'pages/run.html', '--json']);
  expect(json.runs).toMatchObject([{ id: 'ticket-1042', status: 'completed' }]);
  expect(readFileSync(json.path, 'utf8')).toContain('attach_receipt');
  expect(readFileSync(json.path, 'utf8')).not.toContain('hunter2');
});
