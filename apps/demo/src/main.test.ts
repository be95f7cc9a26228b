import { Hono } from 'hono';
import { expect, onTestFinished, test, vi } from 'vitest';
import { demo, folderWith } from '../test/support.ts';
import { listen } from './services/listen.ts';

vi.setConfig({ testTimeout: 180_000 });

async function modelServer(replies) {
  const requests = [];
  const app = new Hono().post('*', async ({ req }) => {
    requests.push({ key: req.header('authorization'), body: await req.json() });
    return Response.json({ choices: [{ message: replies.shift() }] });
  });
  const { url, close } = await listen(app);
  onTestFinished(close);
  return { url, requests };
}

const call = (name, given) => ({ tool_calls: [{ function: { name, arguments: given } }] });

test("reports on the user's folder, again when repeated, and sends a key in the environment nowhere", async () => {
  const home = folderWith({
    'notes/深/潮汐 表.txt': '\ufeff港口的潮汐每天两次。\r\n',
    'notes/odd\u001b[31m.md': '# Tides\u001b]0;title\u0007\r\n\r\nTides turn\r\ntwice a day.\r\n',
    'notes/photo.png': Buffer.from([0x89, 0x50, 0, 0xff]),
  });
  const { url, requests } = await modelServer([]);
  const env = { OPENAI_API_KEY: 'from-the-environment', OPENAI_BASE_URL: url };
  for (const number of [1, 2]) {
    const { code, stdout, read } = await demo(['--docs', 'notes', '--question', '潮汐 tides?'], { home, env });
    expect(code).toBe(0);
    expect(stdout).toContain('None are injected');
    expect(stdout).not.toContain('\u001b');
    expect(read(`healthy-${number}/report.md`)).toContain('> 港口的潮汐每天两次。');
    expect(read(`healthy-${number}/report.md`)).toContain('> Tides turn twice a day.');
  }
  expect(requests).toEqual([]);
});

test('an unpriced model that reports no usage and makes malformed calls still writes the report', async () => {
  const { url, requests } = await modelServer([
    { content: '<think>\n1. Hmm\n</think>Here you are:\n1. Ramp\u001b[2J' },
    call('search', '{"query": '),
    call('browse', '{}'),
    call('read_file', { path: 'harbour/ramp.md', offset: null }),
    { content: 'The oil is cold.' },
    call('write_draft', '{"text": "The oil is cold."}'),
    call('send_notification', '{"text": "Done."}'),
  ]);
  const env = { OPENAI_API_KEY: 'my-key' };
  const { code, stdout, read } = await demo(['--base-url', url, '--model', 'local:1b'], { env });
  expect(code).toBe(0);
  expect(stdout).not.toContain('\u001b');
  expect(read('healthy-1/report.md')).toContain('The oil is cold.');
  expect(requests[0].key).toBe('Bearer my-key');
  const sent = requests.map(({ body }) => JSON.stringify(body.messages.at(-1)));
  expect(sent.join()).toMatch(/not valid JSON.*browse.*not a tool.*hydraulic oil/);
});

test.each([
  [['--docs', '.'], '--docs needs --question'],
  [['--model', 'gpt-4o'], 'needs --base-url'],
  [['--scenario', 'bad-day', '--base-url', 'http://127.0.0.1:1', '--model', 'm'], 'needs a simulated model'],
  [['--compare', '0'], 'whole number'],
])('refuses %j', async (args, message) => {
  expect(await demo(args)).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
});
