// The errors and the usage here are as llama.cpp (build 9222) gave them under `pnpm test:real`.
import OpenAI from 'openai';
import { describe, expect, it } from 'vitest';
import { REPLIES } from '../../../conversation/test/replies.ts';
import { quickKeel, serve } from '../../test/support.ts';

const TOOLS = [{ type: 'function', function: { name: 'save' } }];
const GOOD = { calls: [{ id: 'new', name: 'save', args: '{"text": "paint the boat"}' }] };
const CUT = { calls: [{ id: 'new', name: 'save', args: '{"text": "pai' }], isCut: true };
const serverError = (message) => ({ error: { code: 500, message, type: 'server_error' } });

const turn = (n, args = '{}') => [
  { role: 'user', content: `Note ${n}` },
  { role: 'assistant', tool_calls: [{ id: `c${n}`, type: 'function', function: { name: 'save', arguments: args } }] },
  { role: 'tool', tool_call_id: `c${n}`, content: 'Saved. '.repeat(60) },
];
const LAST = { role: 'user', content: 'Note: paint the boat' };
const HISTORY = [...[1, 2, 3, 4, 5, 6].flatMap((n) => turn(n)), LAST];

describe.each([
  ['a whole reply', false, true],
  ['a whole stream', true, { stream: 'whole' }],
  ['a live stream', true, true],
])('%s', (_, stream, heal) => {
  async function setUp(answer) {
    const requests = [];
    const baseURL = await serve(async (request, response) => {
      const body = JSON.parse(Buffer.concat(await Array.fromAsync(request)));
      const { error, tokens: [input, output] = [100, 30], ...given } = answer(body, requests.push(body));
      const [reply, usage] = [
        { text: '', calls: [], ...given },
        { prompt_tokens: input, completion_tokens: output },
      ];
      response.writeHead(error ? 500 : 200, {
        'content-type': stream && !error ? 'text/event-stream' : 'application/json',
      });
      if (error || !stream)
        return response.end(JSON.stringify(error ? { error } : { ...REPLIES.chat.whole(reply), usage }));
      const chunks = REPLIES.chat.stream(reply);
      response.end(
        [...chunks, { ...chunks[0], choices: [], usage }].map((one) => `data: ${JSON.stringify(one)}\n\n`).join(''),
      );
    });
    const { completions } = new OpenAI({ baseURL, apiKey: 'test', maxRetries: 0 }).chat;
    const { keel, ofType } = quickKeel({ heal });
    const model = keel.model('chat', (body, { signal }) => completions[stream ? 'stream' : 'create'](body, { signal }));
    async function ask(messages, more) {
      const reply = await model({ model: 'local', tools: TOOLS, messages, ...more });
      return (stream ? await reply.finalChatCompletion() : reply).choices[0];
    }
    return { requests, keel, ofType, ask };
  }

  it('that the window cuts off is asked for again with room to spare, which later turns keep', async () => {
    const isTight = ({ messages }) => messages.length >= HISTORY.length;
    const { keel, ask, requests, ofType } = await setUp((body) =>
      isTight(body) ? { ...CUT, tokens: [1_000, 24] } : GOOD,
    );
    const { value } = await keel.run({}, async () => [await ask(HISTORY), await ask([...HISTORY, LAST])]);
    expect(value.map(({ finish_reason: reason }) => reason)).not.toContain('length');
    expect(requests.map(isTight)).toEqual([true, false, false]);
    expect(requests[1].messages.at(-1)).toEqual(LAST);
    expect(ofType('conversation.bad_reply')).toMatchObject([{ fault: 'full_window', action: 'asked_again' }]);
  });

  it.each([
    ["the request's limit", [1_000, 24], { max_tokens: 24 }, HISTORY],
    ["the provider's limit", [4_096, 4_096], {}, HISTORY],
    ['a limit that is not known', [1_000, 77], {}, HISTORY],
    ['the window, with nothing to drop', [1_000, 24], {}, [LAST]],
    ['the window, most of which it took itself', [200, 824], {}, HISTORY],
  ])('whose text ends at %s is handed on', async (_, tokens, more, messages) => {
    const { keel, ask, requests } = await setUp(() => ({ text: 'The boat is', isCut: true, tokens }));
    expect((await keel.run({}, () => ask(messages, more))).value.message.content).toBe('The boat is');
    expect(requests).toHaveLength(1);
  });

  it('waits for memory that other slots hold, and loses none of its conversation', async () => {
    const { keel, ask, requests } = await setUp((_, n) =>
      n === 1 ? serverError('Context size has been exceeded.') : GOOD,
    );
    expect((await keel.run({}, () => ask(HISTORY))).status).toBe('completed');
    expect(requests.map(({ messages }) => messages)).toEqual([HISTORY, HISTORY]);
  });

  it('comes although an earlier call of the conversation was cut off', async () => {
    const refusal = serverError(
      'Failed to parse tool call arguments as JSON: [json.exception.parse_error.101] parse error',
    );
    const argumentsIn = ({ messages }) => messages[1].tool_calls[0].function.arguments;
    const { keel, ask, requests } = await setUp((body) => (argumentsIn(body) === '{}' ? GOOD : refusal));
    expect((await keel.run({}, () => ask([...turn(1, '{"text": "lo'), LAST]))).status).toBe('completed');
    expect(requests.map(argumentsIn)).toEqual(['{"text": "lo', '{}']);
  });

  it.each([
    [0, 0.7],
    [1, 1],
    [undefined, undefined],
  ])(
    'that repeats itself at temperature %s is asked for again at %s, and only that once',
    async (temperature, next) => {
      const song = { text: 'She sings of the sea. '.repeat(100), isCut: true };
      const { keel, ask, requests } = await setUp((_, n) => (n === 1 ? song : GOOD));
      const sing = async () => ask([LAST], { temperature });
      await keel.run({}, async () => {
        // A live reader has seen the text, so it is the reader that asks again.
        await (heal === true && stream ? sing().catch(sing) : sing());
        await ask(HISTORY, { temperature });
      });
      expect(requests.map((request) => request.temperature)).toEqual([temperature, next, temperature]);
    },
  );

  // This one is Ollama's wording.
  it('that the server cannot parse is asked for twice more with a note', async () => {
    const { keel, ask, requests } = await setUp(() => serverError('error parsing tool call'));
    await expect(keel.run({}, () => ask([LAST]))).rejects.toThrow('error parsing tool call');
    expect(requests.map(({ messages }) => /could not be read/.test(messages.at(-1).content))).toEqual([
      false,
      true,
      true,
    ]);
  });
});
