import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inOrder } from '@evenkeel/scenarios';
import { modelForTest } from '@evenkeel/scenarios/testing';
import { createUIMessageStream, streamText } from 'ai';
import { memoryStore, sqliteStore } from 'evenkeel';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { API, chatClient, fetchFrom, noticeOf, shown } from '../../test/chat-client.ts';
import { FIND, refundOf, setUpChat } from '../../test/chat-setup.ts';
import { shopRoute } from '../../test/shop.ts';
import { clientFeatures } from './client-features.ts';

const SECRET = 'db-7.internal sk-proj-abcdefghijklmnopqrstuvwxyz0123';
const HEAL = { keel: { heal: true } };
const LONG = { timeout: 20_000 };
const ASK = { id: 'm1', role: 'user', parts: [{ type: 'text', text: 'Hello.' }] };
const post = (fetch, body, headers = { 'content-type': 'application/json' }) =>
  fetch(API, { method: 'POST', headers, body: typeof body === 'string' ? body : JSON.stringify(body) });
const { canReset } = await clientFeatures();
const cut = (text) => [...(canReset ? [] : [text]), '(restarted)'];

describe('a stream that is cut', () => {
  it.each([{ cutAfter: 'All d' }, { failAfter: 'All d' }])('starts again and finishes, in one run: %o', async (bad) => {
    const replies = [refundOf(7), bad, bad, { text: 'All done.' }];
    const { chat, reload, refunds, events, errors } = await setUpChat(({ serial }) => replies[serial - 1], HEAL);
    await chat.sendMessage({ text: 'Refund 7.' });
    expect(shown(chat)).toEqual(['refund: output-available', ...cut('All d'), ...cut('All d'), 'All done.']);
    expect([chat.status, refunds, errors]).toEqual(['ready', [7], []]);
    expect(events.filter(({ type }) => /^(?:run\.finished|loop\.|replay\.)/.test(type))).toMatchObject([
      { status: 'completed' },
    ]);
    const page = await reload();
    await page.resumeStream();
    expect(shown(page)).toEqual(['refund: output-available', 'All done.']);
  });

  it('is left out of the history that the model gets next', async () => {
    const seen = [];
    const settings = { prepareStep: ({ messages }) => void seen.push(JSON.stringify(messages)) };
    const { chat } = await setUpChat(({ serial }) => (serial === 1 ? { cutAfter: 'Yes' } : { text: 'No.' }), {
      settings,
    });
    for (const text of ['Can I?', 'Why?']) await chat.sendMessage({ text });
    expect([seen.at(-1).includes('No.'), seen.at(-1).includes('Yes')]).toEqual([true, false]);
  });

  it('goes to the fallback the second time', async () => {
    const script = ({ model }) => (model === 'gpt-4o' ? { text: 'Whole.' } : { cutAfter: 'Who' });
    const { chat } = await setUpChat(script, { ...HEAL, model: (named) => ({ fallback: named('gpt-4o') }) });
    await chat.sendMessage({ text: 'Hello.' });
    expect(shown(chat).at(-1)).toBe('Whole.');
  });

  it('ends in a notice once its restarts are used up', async () => {
    const { chat, requests } = await setUpChat(() => ({ cutAfter: 'Who' }), { route: { maxRestarts: 1 } });
    await chat.sendMessage({ text: 'Hello.' });
    expect([shown(chat), requests.length, chat.status]).toEqual([[...cut('Who'), 'Who', '(failed)'], 2, 'error']);
  });

  it("starts again inside a stream of the app's own", async () => {
    const respond = ({ messages }) =>
      createUIMessageStream({
        execute: ({ writer }) =>
          writer.merge(streamText({ model: shop.model, messages, onError() {} }).toUIMessageStream()),
      });
    const shop = await setUpChat(({ serial }) => (serial === 1 ? { cutAfter: 'Who' } : { text: 'Whole.' }), {
      route: { respond },
    });
    await shop.chat.sendMessage({ text: 'Hello.' });
    expect(shown(shop.chat)).toEqual([...cut('Who'), 'Whole.']);
  });

  it.skipIf(!canReset)("is taken back when the SDK's own streamRetries asks again", async () => {
    const script = ({ serial }) => (serial === 1 ? { cutAfter: 'Who' } : { text: 'Whole.' });
    const { chat } = await setUpChat(script, { settings: { streamRetries: 1 }, route: { maxRestarts: 0 } });
    await chat.sendMessage({ text: 'Hello.' });
    expect(shown(chat)).toEqual(['(restarted)', 'Whole.']);
  });
});

describe('a provider that fails', () => {
  it('is waited for under heal, with a notice that goes when it is back', async () => {
    let isDown = true;
    const { chat } = await setUpChat(() => (isDown ? { status: 503 } : { text: 'Back.' }), HEAL);
    const sent = chat.sendMessage({ text: 'Hello.' });
    await vi.waitFor(() => expect(shown(chat)).toEqual(['(outage)']), LONG);
    isDown = false;
    await sent;
    expect(shown(chat)).toEqual(['Back.']);
  });

  it('stops the reply with a friendly line, and trying again keeps the finished calls', async () => {
    let isDown = true;
    const script = ({ results }) => (results.length === 0 ? refundOf(7) : isDown ? { status: 503 } : { text: 'Back.' });
    const { chat, requests } = await setUpChat(script, {
      keel: { breaker: false },
      route: { lines: { unavailable: 'Nicht da.' } },
    });
    await chat.sendMessage({ text: 'Refund 7.' });
    expect([noticeOf(chat), chat.error.message]).toMatchObject([
      { type: 'stopped', reason: 'unavailable' },
      'Nicht da.',
    ]);
    isDown = false;
    await chat.regenerate();
    expect(shown(chat)).toEqual(['refund: output-available', 'Back.']);
    expect(requests.filter(({ results }) => results.length === 0)).toHaveLength(1);
  });
});

it('stops a model that loops, with a notice', async () => {
  const { chat } = await setUpChat(() => FIND);
  await chat.sendMessage({ text: 'Where is it?' });
  expect(noticeOf(chat)).toMatchObject({ reason: 'loop', message: expect.stringContaining('not making progress') });
});

describe("no error's own text reaches the client", () => {
  const fail = () => {
    throw new Error(SECRET);
  };
  const ownStream = () => createUIMessageStream({ execute: fail, onError: ({ message }) => message });
  it.each([
    ['a refused key', () => ({ status: 401, message: SECRET }), {}, 'fatal'],
    ['a refused request', () => ({ status: 400, message: SECRET }), {}, 'failed'],
    ['an outage', () => ({ status: 500, message: SECRET }), {}, 'unavailable'],
    ['a write in doubt', inOrder(refundOf(7)), { onRefund: fail }, 'in_doubt'],
    ['a failed tool', inOrder(refundOf(7)), { onRefund: fail, guard: { effect: 'read' } }, 'tool-output-error'],
    ['a bug in respond', inOrder(), { route: { respond: fail } }, 'failed'],
    ["the app's own stream", inOrder(), { route: { respond: ownStream } }, 'failed'],
    ['a bug in user', inOrder(), { route: { user: fail } }, 'Something went wrong'],
    [
      'a store that is down',
      inOrder(),
      { keel: { store: { ...memoryStore(), getRun: fail } } },
      'Something went wrong',
    ],
  ])('from %s', async (_name, script, options, expected) => {
    const { fetch, errors } = await setUpChat(script, options);
    const live = await (await post(fetch, { id: 'c1', messages: [ASK] })).text();
    const stored = await (await fetch(`${API}/c1/stream`)).text();
    expect(live).toContain(expected);
    expect(live + stored).not.toMatch(/db-7|sk-proj/);
    expect(errors.length > 0).toBe(expected !== 'tool-output-error');
  });
});

it('tells the developer who returns a Response from respond what to return', async () => {
  const { chat, errors } = await setUpChat(inOrder(), { route: { respond: () => new Response('Hi.') } });
  await chat.sendMessage({ text: 'Hello.' });
  expect(errors[0].message).toContain('Leave out toUIMessageStreamResponse()');
});

describe('a bad request', () => {
  const withMessage = (change) => ({ id: 'c1', messages: [{ ...ASK, ...change }] });
  it.each([
    ['not JSON', '{"id":', 400, 'not valid JSON'],
    ['empty', '', 400, 'not valid JSON'],
    ['a list', [], 400, 'JSON object'],
    [
      'too deep',
      `{"id":"c1","x":${'['.repeat(200_000)}${']'.repeat(200_000)}}`,
      400,
      /nested too deeply|messages must/,
    ],
    ['no messages', { id: 'c1', messages: [] }, 400, 'messages must be a list'],
    ['no chat id', { messages: [ASK] }, 400, 'chat id'],
    ['a long chat id', { id: 'c'.repeat(257), messages: [ASK] }, 400, 'chat id'],
    ['half a character for an id', withMessage({ id: '\ud800' }), 400, 'message id'],
    ['a system message', withMessage({ role: 'system' }), 400, 'system message'],
    ['a null message', { id: 'c1', messages: [null] }, 400, 'messages[0] must have the role'],
    ['no parts', withMessage({ parts: undefined, content: 'Hi' }), 400, 'list of parts'],
    ['a text that is a number', withMessage({ parts: [{ type: 'text', text: 1 }] }), 400, 'no text'],
    ['an unknown reply', withMessage({ role: 'assistant' }), 409, 'not the latest reply'],
    ['too large', withMessage({ parts: [{ type: 'text', text: 'x'.repeat(500_000) }] }), 413, '500000 bytes'],
  ])('is refused before any run: %s', async (_name, body, status, text) => {
    const { fetch, keel, errors } = await setUpChat(inOrder(), { route: { maxBodyBytes: 500_000 } });
    const response = await post(fetch, body);
    expect(await response.text()).toMatch(text);
    expect([response.status, await keel.runs.list(), errors]).toEqual([status, [], []]);
  });

  it('is refused for its user, its content type, its URL, or a body with no end', async () => {
    const { route, fetch } = await setUpChat(inOrder());
    const endless = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(1 << 20).fill(32)) });
    const responses = [
      await post(fetchFrom(route, ''), withMessage()),
      await post(fetch, withMessage(), { 'content-type': 'text/plain' }),
      await fetch(API),
      await fetch(`${API}/%E0/stream`),
      await fetch(API, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: endless,
        duplex: 'half',
      }),
    ];
    expect(responses.map(({ status }) => status)).toEqual([401, 415, 404, 400, 413]);
  });

  it('is not one that has a byte order mark, or only the latest message', async () => {
    const { fetch } = await setUpChat(inOrder());
    expect(await (await post(fetch, `\uFEFF${JSON.stringify({ id: 'c1', message: ASK })}`)).text()).toContain('done.');
  });
});

it('finishes for a client that is watching when the process that runs the turn is killed', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'evenkeel-chat-'));
  const file = join(folder, 'runs.db');
  const replies = [refundOf(7), { cutAfter: 'All d', stalls: true }, { text: 'All done.' }];
  const { baseUrl, requests } = await modelForTest(({ serial }) => replies[serial - 1]);
  const store = sqliteStore(file);
  const program = fileURLToPath(new URL('../../test/shop-process.ts', import.meta.url));
  const args = ['--conditions=evenkeel-source', program, baseUrl, file, JSON.stringify({ id: 'c1', messages: [ASK] })];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await store.close();
    rmSync(folder, { recursive: true });
  });
  expect(String(await once(child.stdout, 'data'))).toBe('7\n');

  const refunds = [];
  const { route } = shopRoute(baseUrl, { keel: { store }, onRefund: (order) => refunds.push(order) });
  const page = chatClient(fetchFrom(route), { messages: [ASK] });
  const resumed = page.resumeStream();
  await vi.waitFor(() => expect(shown(page)).toEqual(['refund: output-available', 'All d']), LONG);
  child.kill('SIGKILL');
  await resumed;
  expect([shown(page), refunds, requests.length]).toEqual([
    ['refund: output-available', ...cut('All d'), 'All done.'],
    [],
    3,
  ]);
});
