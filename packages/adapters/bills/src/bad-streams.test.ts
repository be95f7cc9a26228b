import { createKeel } from 'evenkeel';
import { afterAll, describe, expect, test } from 'vitest';
import { answerFirst, saying, WIRES } from '../test/bad-replies.ts';
import { CLIENTS, SDKS } from '../test/clients.ts';
import { startProvider, TEXT } from '../test/provider.ts';

const provider = await startProvider();
afterAll(provider.close);

describe.each(Object.entries(CLIENTS).filter(([, { wire, models }]) => wire in WIRES && !models))(
  '%s',
  (name, client) => {
    const { wire } = client;
    const { model, untilText } = WIRES[wire];
    const half = (events) => saying('Hel', events.slice(0, untilText));

    /** Returns a function that runs or resumes one run. Only the first reply is changed by `first`. */
    function setUp(options, first = {}) {
      const keel = createKeel({ retry: { baseDelayMs: 1 }, ...options });
      answerFirst(provider, wire, first);
      return (stream = true) => keel.run({ id: 'r' }, () => client.ask({ keel, at: provider, model, stream }));
    }

    test.each([undefined, true, { stream: 'whole' }])('a good reply is asked for once (heal: %o)', async (heal) => {
      for (const stream of [true, false])
        expect([(await setUp({ heal })(stream)).value, provider.requests]).toEqual([TEXT, 1]);
    });

    // This package drops a last chunk that has no content, so a good stream too may name no reason for its end.
    const testCut = test.skipIf(name === 'LangChain google-genai');

    testCut.each([undefined, true])('half a live reply fails, and a resume asks again (heal: %o)', async (heal) => {
      const run = setUp({ heal }, { edit: half });
      // LangChain reads the stream within the call, so there it is the call that fails.
      expect((await run().catch((error) => error)).message).toMatch(/ended before|without a finish/);
      expect([(await run()).value, provider.requests]).toEqual([TEXT, 2]);
    });

    testCut('a whole stream that ends early is asked for again', async () => {
      const run = setUp({ heal: { stream: 'whole' } }, { edit: half });
      expect([(await run()).value, provider.requests]).toEqual([TEXT, 2]);
    });

    test.each([
      ['stalls', { edit: half, hangs: true }],
      ['is empty', { edit: (events) => saying('', events) }],
    ])('a whole stream that %s is asked for again', async (_, first) => {
      const run = setUp({ heal: { stream: 'whole' }, stallMs: first.hangs && 700 }, first);
      expect([(await run()).value, provider.requests]).toEqual([TEXT, 2]);
    });

    test('a live stream that is empty is asked for again', async () => {
      const run = setUp({ heal: true }, { edit: (events) => saying('', events) });
      expect([(await run()).value, provider.requests]).toEqual([TEXT, 2]);
    });
  },
);

describe.each(['AI SDK responses', 'Agents responses'])('timeoutMs in %s', (name) => {
  const thinking = { wire: 'responses', items: [{ id: 'rs_1', type: 'reasoning', summary: [] }], hangs: true };

  /** How a stream that falls silent after so many events ends, if it is cancelled only well after its timeout. */
  async function endAfter(count) {
    answerFirst(provider, 'responses', { ...thinking, edit: (events) => events.slice(0, count) });
    const keel = createKeel({ timeoutMs: 1_000, retry: { baseDelayMs: 1 } });
    const ask = () => CLIENTS[name].ask({ keel, at: provider, model: 'gpt-5', stream: true });
    const { status } = await keel.run({ signal: AbortSignal.timeout(2_500) }, ask);
    return [status, provider.requests];
  }

  test('ends a stream that has only opened', async () => expect(await endAfter(1)).toEqual(['completed', 2]));
  test('does not end one whose model has begun to think', async () =>
    expect(await endAfter(2)).toEqual(['stopped', 1]));
});

test('without heal, a function may pass on only the chunks that have text', async () => {
  const { request, send, delta } = SDKS['openai chat'];
  const saidBy = ([first]) =>
    [{ role: 'assistant' }, { content: TEXT }].map((delta) => ({ ...first, choices: [{ delta }] }));
  answerFirst(provider, 'chat', { edit: (events) => [...saidBy(events), ...events.slice(1)] });
  const keel = createKeel();
  const model = keel.model('model', async function* (body) {
    for await (const chunk of await send(provider, body)) if (delta(chunk)) yield chunk;
  });
  const read = async () => Array.fromAsync(await model(request('gpt-5', true)), delta);
  expect((await keel.run({}, read)).value).toEqual([TEXT]);
});
