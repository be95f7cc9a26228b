import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { awaitApproval } from './adapter.ts';
import { chatTurns, createKeel, explainRun, memoryStore, sqliteStore, TransientError } from './index.ts';

const CHAT = { user: 'ann', chat: 'c1' };
const TURN = { ...CHAT, message: 'm1', input: 'Hello.' };
const bytesOf = (pieces) => ReadableStream.from(pieces).pipeThrough(new TextEncoderStream());
const formatNotice = ({ type, reason }) => `<${reason ?? type}>`;

/** Turns that stream what `answer` yields. `another` is the same in a second keel on the same store. */
function setUp(answer, options = {}, store = memoryStore()) {
  const [asked, errors] = [[], []];
  const another = () => {
    const keel = createKeel({ store, replayGraceMs: 10 });
    const model = keel.model('model', (input) => answer(asked.push(input)));
    const respond = async ({ input }) => new Response(bytesOf(await model(input)), { headers: { 'x-kind': 'words' } });
    return { keel, turns: chatTurns(keel, { respond, onError: (error) => errors.push(error), ...options }) };
  };
  return { ...another(), another, asked, errors, store };
}

async function* counted(count) {
  yield* ['Reply ', `${count} 你好`];
}

describe('chatTurns', () => {
  it('gives every repeat of a turn the same status, headers and bytes, and a new reply on request', async () => {
    const { turns, another, asked } = setUp(counted);
    expect((await turns.join(CHAT)).status).toBe(204);
    const responses = await Promise.all([turns.send(TURN), another().turns.send(TURN)]);
    for (const response of [...responses, await another().turns.join(CHAT)])
      expect([response.headers.get('x-kind'), await response.text()]).toEqual(['words', 'Reply 1 你好']);
    expect(await (await turns.send({ ...TURN, regenerate: true })).text()).toBe('Reply 2 你好');
    expect(await (await turns.send({ ...TURN, input: 'Edited.' })).text()).toBe('Reply 3 你好');
    expect(asked).toEqual(['Hello.', 'Hello.', 'Edited.']);
  });

  it('sends each piece as it comes, to its own client and to one that joins', async () => {
    const rest = Promise.withResolvers();
    const { turns, another } = setUp(async function* () {
      yield 'First';
      yield await rest.promise;
    });
    const [own, joined] = [await turns.send(TURN), await another().turns.join(CHAT)].map(({ body }) =>
      body.pipeThrough(new TextDecoderStream()).getReader(),
    );
    expect([(await own.read()).value, (await joined.read()).value]).toEqual(['First', 'First']);
    await own.cancel();
    rest.resolve('Second');
    expect([(await joined.read()).value, (await joined.read()).done]).toEqual(['Second', true]);
  });

  it('keeps bytes that are no text, and stores no cookie', async () => {
    const bytes = Uint8Array.of(0, 255, 128);
    const respond = () => new Response(bytes, { status: 201, headers: { 'set-cookie': 'session=abc' } });
    const { turns, store } = setUp(counted, { respond });
    await (await turns.send(TURN)).bytes();
    const again = await turns.join(CHAT);
    expect([again.status, await again.bytes()]).toEqual([201, bytes]);
    expect(JSON.stringify(await store.getEntries('chat/ann/c1/m1'))).not.toContain('session=abc');
  });

  it.each([
    [{ formatNotice }, 'Half<restarted>Half and half'],
    [{}, 'The answer was cut off, so it was started again.'],
  ])('marks a restart for a client that reads notices, and fails the body for any other', async (options, expected) => {
    const [cut, runs] = [Promise.withResolvers(), []];
    async function* cutOnce(count) {
      yield 'Half';
      await cut.promise;
      if (count === 1) throw new TransientError('db-7 hung up', { reason: 'network' });
      yield ' and half';
    }
    const { turns } = setUp(cutOnce, { ...options, waitUntil: (finished) => runs.push(finished) });
    const response = await turns.send(TURN);
    cut.resolve();
    expect(await response.text().catch(({ message }) => message)).toBe(expected);
    await Promise.all(runs);
    expect(await (await turns.join(CHAT)).text()).toBe('Half and half');
  });

  it('answers a stop that comes before the response with its notice, and goes on after an approval', async () => {
    const respond = async () =>
      new Response((await awaitApproval('pay', 'call-1', { usd: 5, apiKey: 'abc' })) ? 'No.' : 'Paid.');
    const { turns, another } = setUp(counted, { respond });
    const waiting = await turns.send(TURN);
    const { approvals } = await waiting.json();
    expect([waiting.status, approvals]).toMatchObject([
      202,
      [{ tool: 'pay', input: { usd: 5, apiKey: '[redacted]' } }],
    ]);
    expect(await (await another().turns.answer({ ...CHAT, answers: { [approvals[0].id]: true } })).text()).toBe(
      'Paid.',
    );
  });

  it("does not let the chat answer the program's own wait", async () => {
    const { turns } = setUp(counted, { respond: async ({ run }) => Response.json(await run.waitFor('manager')) });
    await turns.send(TURN);
    const response = await turns.answer({ ...CHAT, answers: { manager: true } });
    expect(await response.json()).toMatchObject({ reason: 'waiting', approvals: [] });
  });

  it('keeps its turns from a recovery worker, and resumes them itself', async () => {
    const { turns, keel } = setUp(counted, { respond: async ({ run }) => Response.json(await run.waitFor('manager')) });
    await turns.send(TURN);
    await keel.runs.answer('chat/ann/c1/m1', 'manager', 'yes');
    expect(await keel.runs.recover(({ id }) => keel.run({ id }, () => 'another body'))).toEqual([]);
    await expect(keel.run({ id: 'chat/ann/c1/m1' }, () => 'another body')).rejects.toThrow('only its route can run it');
    expect(await (await turns.join(CHAT)).json()).toBe('yes');
  });

  it.each([
    ['memory', () => memoryStore()],
    ['SQLite', () => sqliteStore(':memory:')],
  ])('tells an operator that a repaired turn waits for its client, in %s', async (_name, open) => {
    const { turns, keel } = setUp(counted, { run: { budget: { calls: 0 } } }, open());
    await (await turns.send(TURN)).text().catch(() => {});
    const [stopped] = await keel.runs.list({ needs: 'person' });
    expect(explainRun(stopped).next.map(({ advice, action }) => [action?.name, advice])).toEqual([
      ['top-up', "Raise the run's call limit. That also hands it back to its chat."],
      [undefined, 'It goes on when its client reconnects, or sends the message again.'],
    ]);

    await keel.runs.topUp(stopped.id, { calls: 1 });
    expect((await keel.runs.count()).needs).toEqual({ person: 0, worker: 0, client: 1 });
    const [ready] = await keel.runs.list({ needs: 'client' });
    expect(JSON.stringify(explainRun(ready))).not.toMatch(/worker|--module/);
    expect(await keel.runs.due()).toEqual([]);
    expect(await (await turns.join(CHAT)).text()).toBe('Reply 1 你好');
  });

  it('neither passes on nor keeps a failed response', async () => {
    const replies = [new Response('db-7 is down', { status: 503 }), new Response('Back.')];
    const { turns, errors } = setUp(counted, { respond: () => replies.shift() });
    const failed = await turns.send(TURN);
    expect([failed.status, await failed.text()]).toEqual([500, expect.not.stringContaining('db-7')]);
    expect([errors[0].status, await (await turns.send(TURN)).text()]).toEqual([503, 'Back.']);
  });

  it('stops a body that ignores its signal', async () => {
    const { turns, keel } = setUp(counted, { formatNotice, respond: () => new Response(new ReadableStream()) });
    const response = await turns.send(TURN);
    await turns.stop(CHAT);
    expect([await response.text(), (await keel.runs.list())[0].reason]).toEqual(['<cancelled>', 'cancelled']);
  });

  it('tells a client when the store fails in mid-reply', async () => {
    const rest = Promise.withResolvers();
    const { turns, store, errors } = setUp(
      async function* () {
        yield 'First';
        yield await rest.promise;
      },
      { formatNotice },
    );
    const response = await turns.send(TURN);
    store.write = () => Promise.reject(new Error('The disk is full.'));
    rest.resolve('Second');
    expect([await response.text(), errors[0].message]).toEqual([
      expect.stringMatching(/^First.*<failed>$/),
      'The disk is full.',
    ]);
  });

  it('forgets a reply with its run, and refuses a bad id or option', async () => {
    const { turns, keel } = setUp(counted);
    await (await turns.send(TURN)).text();
    await keel.runs.delete('chat/ann/c1/m1');
    expect([(await turns.join(CHAT)).status, (await turns.send({ ...TURN, user: undefined })).status]).toEqual([
      204, 400,
    ]);
    expect(() => chatTurns(keel, { respond() {}, onDisconnect: 'stop' })).toThrow('onDisconnect must be');
    expect(() => chatTurns({}, { respond() {} })).toThrow('keel must come from createKeel');
  });
});

describe('a turn that was saved in format 1', () => {
  async function saved(change = (text) => text) {
    const text = readFileSync(new URL('../test/fixtures/chat-turn-format-1.json', import.meta.url), 'utf8');
    const { run, entries, snapshots } = JSON.parse(change(text));
    const store = memoryStore();
    await store.write((await store.acquire(run.id, run)).lease, { put: entries, release: true });
    for (const [id, body] of snapshots) await store.putSnapshot(id, body);
    const respond = () =>
      new Response(
        bytesOf(
          (async function* () {
            yield 'Let me see. ';
            yield (await awaitApproval('pay', 'call-1', { usd: 5 })) ? 'No.' : 'Paid.';
          })(),
        ),
      );
    return setUp(counted, { respond, formatNotice: (notice) => `\n${JSON.stringify(notice)}` }, store);
  }

  it('is read, and goes on', async () => {
    const { turns } = await saved();
    const [text, notice] = (await (await turns.join(CHAT)).text()).split('\n');
    const answers = { [JSON.parse(notice).approvals[0].id]: true };
    expect([text, await (await turns.answer({ ...CHAT, answers })).text()]).toEqual([
      'Let me see. ',
      'Let me see. Paid.',
    ]);
  });

  it('is refused if it claims a later format', async () => {
    const { turns, errors } = await saved((text) => text.replaceAll('\\"format\\":1', '\\"format\\":2'));
    expect([(await turns.join(CHAT)).status, errors[0].code]).toEqual([500, 'newer_format']);
  });
});

it.each([new Response('Hi.'), new ReadableStream()])('keel.run says how to serve %o', async (value) => {
  await expect(createKeel().run({}, () => value)).rejects.toMatchObject({
    code: 'unstorable',
    message: expect.stringContaining('use chatRoute'),
  });
});
