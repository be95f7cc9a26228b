import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { HEALING, SCENARIOS } from '@evenkeel/scenarios';
import { describe, expect, it } from 'vitest';
import { APPLICABLE, driverFor } from '../test/driver.ts';

describe.each(['1.x', '2.x'])('MCP %s', (line) => {
  const scenarios = SCENARIOS.filter(({ id }) => APPLICABLE.includes(id)).flatMap((scenario) => [
    scenario,
    {
      ...scenario,
      id: `${scenario.id}, with heal`,
      options: HEALING,
      expected: scenario.expectedWithHeal ?? scenario.expected,
    },
  ]);
  it.each(scenarios)('$id: $title', async ({ observe, expected, options }) => {
    // A cancel is a message, which reaches the server after the scenario looks.
    const { 'tool told': _told, ...rest } = expected;
    expect(await observe(driverFor(line), { stream: false, guarded: true, options })).toMatchObject(rest);
  });
});

it('runs the example', async () => {
  const args = ['--conditions=evenkeel-source', `${import.meta.dirname}/../examples/refund-once.ts`];
  const { stdout } = await promisify(execFile)(process.execPath, args);
  expect(stdout).toContain('Order 7 belongs');
  expect(stdout.match(/Refunds made: \d/g)).toEqual(['Refunds made: 1', 'Refunds made: 1']);
  expect(stdout).toContain('completed, retries: 1');
});
