import { seededRandom } from '@evenkeel/errors/testing';
import { describe, expect, test } from 'vitest';
import { jsonLines, workspace } from '../../../test/cli.ts';
import {
  bad,
  claudeCode,
  GEN_AI_CHAT,
  genAiSpans,
  good,
  LOGS,
  otlp,
  STUCK,
  span,
  TURN,
  times,
} from '../../../test/logs.ts';
import { readAccounts } from '../../account/read-accounts.ts';
import { parseJson } from '../../input/json.ts';
import { analyzeFiles } from '../analyze-files.ts';
import { ExcerptReader } from '../excerpts.ts';
import { RecentKeys } from '../recent-keys.ts';
import { emptyTally, RunTally } from '../run-tally.ts';

const strictly = { onWarning: (warning) => expect.fail(warning) };
const analyze = async (text) => [...(await analyzeFiles([workspace().save('log.json', text)], {}, strictly))];
const turns = (count) => ({ tokens: count * TURN.tokens, usd: expect.closeTo(count * TURN.usd, 8) });

describe.each(Object.keys(LOGS))('%s', (name) => {
  test('gives the calls, the loop and what it cost', async () => {
    expect(await analyze(LOGS[name](STUCK))).toMatchObject([
      {
        format: name.split(',')[0],
        tools: [{ tool: 'bash', calls: 13, failures: 12 }],
        loopDetails: { since: 2 },
        spend: { total: turns(13), loops: turns(11), failedRetries: turns(0) },
      },
    ]);
  });

  test('is drawn', async () => {
    const [run, ...others] = await readAccounts(workspace().save('log.json', LOGS[name](STUCK)), undefined, strictly);
    const tools = run.calls.filter(({ kind }) => kind === 'tool');
    expect(tools.map(({ status }) => status)).toEqual(['ok', ...times(12, () => 'failed')]);
    expect(tools[0]).toMatchObject({ input: expect.stringContaining('ls'), value: 'a.txt b.txt' });
    expect(run).toMatchObject({
      usage: turns(13),
      loops: [{ label: 'Loop: would have stopped the agent', start: tools[2].start }],
    });
    expect(run.calls.filter(({ usage }) => usage?.tokens === TURN.tokens)).toHaveLength(13);
    expect(others).toEqual([]);
  });

  test('survives a field of the wrong type anywhere', () => {
    const random = seededRandom(7);
    const ODD = [null, 0, -1, 1e308, '', 'x', true, [], [null], {}, { toString: 1, valueOf: 1 }];
    const damage = (_key, value) => (random() < 0.04 ? ODD[Math.floor(random() * ODD.length)] : value);
    const text = LOGS[name](STUCK.slice(0, 2));
    for (let round = 0; round < 80; round++) {
      const reader = new ExcerptReader({ file: 'log', readBefore: new RecentKeys() });
      const values = (parseJson(text) ? [text] : text.trim().split('\n')).map((line) => JSON.parse(line, damage));
      const tally = new RunTally(emptyTally({ id: 'r', file: 'log', format: 'log' }), {});
      for (const { entries } of [...values.flatMap((value) => reader.read(value, 1)), ...reader.end()]) {
        for (const entry of entries) tally.add(entry, 1);
      }
      const { calls, failures, spend } = tally.finish();
      expect(failures).toBeLessThanOrEqual(calls);
      expect(Number.isFinite(spend?.total.usd ?? 0)).toBe(true);
    }
  });
});

describe('waste', () => {
  const WORK = ['pwd:/srv/app', 'whoami:deploy', 'uname:Linux', 'date:Monday', 'hostname:builder'].map((pair) =>
    good(...pair.split(':')),
  );
  const ofClaude = async (...lines) => (await analyze(jsonLines(lines.flat())))[0];

  test('a second failure of a tool is a failed retry, and neither the first nor the fix is', async () => {
    const steps = [bad('python a.py', 'no such shim'), bad('python2 a.py', 'bad syntax'), good('python3 a.py', '2')];
    expect((await ofClaude(claudeCode(steps))).spend).toEqual({
      total: turns(3),
      loops: turns(0),
      failedRetries: turns(1),
    });
  });

  test('the work after a loop is not counted as its cost', async () => {
    expect((await ofClaude(claudeCode([...STUCK, ...WORK]))).spend).toMatchObject({
      total: turns(18),
      loops: turns(11),
    });
  });

  test('a stop does not reach past the next prompt, and a repeat that the user asks for is no loop', async () => {
    const alone = await ofClaude(claudeCode(STUCK));
    expect((await ofClaude(claudeCode(STUCK), claudeCode(WORK, { first: 20 }))).callsSaved).toBe(alone.callsSaved);
    expect((await ofClaude(...times(12, (first) => claudeCode([WORK[0]], { first })))).loop).toBeNull();
  });

  test('a wait is judged by the log’s times', async () => {
    const polls = times(30, () => good('kubectl get pod api', 'api 0/1 Pending'));
    const everyMs = (gapMs) =>
      claudeCode(polls).map((line, index) => ({
        ...line,
        timestamp: new Date(1e12 + (index * gapMs) / 3).toISOString(),
      }));
    expect((await ofClaude(everyMs(40_000))).loop).toBeNull();
    expect((await ofClaude(everyMs(600_000))).loop).not.toBeNull();
  });

  test('a model with no price has tokens, and dollars that are marked unknown', async () => {
    const [{ spend }] = await analyze(LOGS.codex(STUCK).replace('gpt-4o', 'our-own-model'));
    expect(spend.loops).toEqual({ tokens: 11 * TURN.tokens, usd: 0, usdUnknown: true });
  });

  test('it is the same for runs that had to wait on disk', async () => {
    const lines = claudeCode(STUCK.slice(0, 3)).flatMap((line) =>
      times(410, (run) => ({ ...line, sessionId: `s${run}` })),
    );
    const { spend } = await ofClaude(claudeCode(STUCK.slice(0, 3)));
    expect(spend.failedRetries).toEqual(turns(1));
    expect((await analyze(jsonLines(lines))).map((run) => run.spend)).toEqual(times(410, () => spend));
  });
});

test('notices among a log’s lines start no run of their own', async () => {
  const notice = { type: 'system', content: 'Conversation compacted', sessionId: 's' };
  const progress = { type: 'progress', parentUuid: 'a0', sessionId: 's', data: { message: claudeCode(STUCK)[2] } };
  const lines = [...claudeCode(STUCK), notice, { ...notice, parentUuid: null }, progress];
  expect(await analyze(jsonLines(lines))).toMatchObject([{ calls: 13 }]);
});

test('Claude Code: a line that is written twice counts once, and a sub-agent is a run of its own', async () => {
  const lines = [
    ...claudeCode(STUCK),
    ...claudeCode(STUCK),
    ...claudeCode(STUCK.slice(0, 1), { isSidechain: true, agentId: 'a1' }),
  ];
  expect(await analyze(jsonLines(lines))).toMatchObject([
    { id: 's', calls: 13 },
    { id: 's/a1', calls: 1 },
  ]);
});

test.each(['claude-code', 'codex', 'gemini-cli', 'opencode', 'openhands', 'openhands, from the SDK'])(
  '%s: a command that prints an error and exits with 0 has not failed',
  async (name) =>
    expect(await analyze(LOGS[name]([good('./show-last', 'Error: disk full')]))).toMatchObject([
      { calls: 1, failures: 0 },
    ]),
);

test('a log’s own ok overrules the wording of a text, but not what a wrapping says', async () => {
  const steps = ['Error: none so far', 'Exit code: 1\nOutput:\nno', { content: 'no', isError: true }].map(
    (result, tool) => ({ tool, result, ok: true }),
  );
  expect((await analyze(JSON.stringify({ steps })))[0].tools.map(({ failures }) => failures)).toEqual([0, 1, 1]);
});

test('codex exec: commands, patches and MCP calls count once they end', async () => {
  const items = [
    { type: 'command_execution', command: 'make', aggregated_output: 'no rule', exit_code: 2, status: 'failed' },
    { type: 'file_change', changes: [{ path: 'Makefile', kind: 'add' }], status: 'completed' },
    {
      type: 'mcp_tool_call',
      server: 'docs',
      tool: 'find',
      arguments: {},
      error: { message: 'gone' },
      status: 'failed',
    },
    { type: 'agent_message', text: 'Done.' },
  ];
  const events = items.flatMap((item) => ['item.started', 'item.completed'].map((type) => ({ type, item })));
  const usage = { input_tokens: 1_000, cached_input_tokens: 400, output_tokens: 100 };
  const lines = [{ type: 'thread.started', thread_id: 't' }, ...events, { type: 'turn.completed', usage }];
  expect(await analyze(jsonLines(lines))).toMatchObject([
    {
      id: 't',
      tools: [
        { tool: 'shell', calls: 1, failures: 1 },
        { tool: 'apply_patch', failures: 0 },
        { tool: 'docs.find', failures: 1 },
      ],
      spend: { total: { tokens: 1_100, usdUnknown: true }, estimated: true },
    },
  ]);
});

describe('spans', () => {
  test('a call that two instrumentations recorded counts once', async () => {
    const [model, tool] = genAiSpans(STUCK);
    const inside = (outer) => ({ ...outer, spanId: `in ${outer.spanId}`, parentSpanId: outer.spanId });
    const beside = span('beside', 0, 10, 390, { ...GEN_AI_CHAT, 'gen_ai.response.model': 'gpt-4o-2024-08-06' });
    for (const doubles of [[inside(model), inside(tool)], [beside]]) {
      expect(await analyze(JSON.stringify(otlp([model, tool, ...doubles])))).toMatchObject([
        { calls: 1, spend: { total: turns(1) } },
      ]);
    }
  });

  test('more than can be held at once are still one run', async () => {
    const steps = times(20, (index) => good(`cat ${index}`, String(index).repeat(2 ** 20)));
    expect(await analyze(jsonLines(genAiSpans(steps).map((one) => otlp([one]))))).toMatchObject([
      { calls: 20, spend: { total: turns(20) } },
    ]);
  });
});
