import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { brokenRule, frozen, partsIn, WIRES, write } from '../../test/wire.ts';
import { mendRequest, withNote } from '../index.ts';
import { SoundRequests } from './sound-requests.ts';
import { limitAfter, readOverflow } from './window.ts';

const holds = (...args) => fc.assert(fc.property(...args), { seed: 15, numRuns: 150 });
const name = fc.constantFrom('read', 'send');
const text = fc.integer({ min: 1, max: 300 }).map((words) => 'word '.repeat(words));
const TASK = { user: 'The task.' };

/** Turns of a conversation that any provider accepts. */
const good = fc
  .array(fc.oneof(fc.array(fc.record({ name, text }), { minLength: 1, maxLength: 3 }), text), {
    minLength: 1,
    maxLength: 30,
    size: 'max',
  })
  .map((steps) => [
    TASK,
    ...steps.flatMap((step, n) => {
      if (typeof step === 'string') return [{ text: step }, { user: `Question ${n}.` }];
      const calls = step.map((one, k) => ({ ...one, id: `call_${n}_${k}`, args: { n: `${n}.${k}` } }));
      return [{ calls: calls.map(({ text: _, ...call }) => call) }, { results: calls }];
    }),
  ]);

/** Any turns at all, with few ids, so that they clash. */
const id = fc.constantFrom('a', 'b', 'c', 'call_longer');
const maybeBlank = fc.constantFrom('', ' ', 'Hello.');
const broken = fc
  .array(
    fc.oneof(
      fc.record({ user: maybeBlank }),
      fc.record({
        text: fc.constantFrom('', 'Well.'),
        calls: fc.array(fc.record({ id, name, args: fc.constant({}) }), { maxLength: 3 }),
      }),
      fc.record({ results: fc.array(fc.record({ id, name, text }), { minLength: 1, maxLength: 3 }) }),
    ),
    { maxLength: 12 },
  )
  .map((turns) => [TASK, ...turns, { user: 'Go on.' }]);

describe.each(Object.entries(WIRES))('%s', (_, wire) => {
  it('passes a good request unchanged', () =>
    holds(good, (turns) => {
      const request = write(wire, turns);
      const mended = mendRequest(request, { strict: true });
      expect(mended.request).toBe(request);
      expect(mended.mends).toEqual([]);
      expect(new SoundRequests().sizeOf(request, 25_000)).toBe(mended.tokens);
    }));

  it("makes any history obey the provider's rules, once and for all, and loses no result", () =>
    holds(broken, (turns) => {
      const given = write(wire, turns);
      const { request } = mendRequest(given, { strict: true });
      expect(brokenRule(wire, request)).toBeUndefined();
      expect(mendRequest(request, { strict: true }).request).toBe(request);
      const words = (one) => JSON.stringify(one).match(/word /g)?.length;
      expect(words(request)).toBe(words(given));
    }));

  it('compacts to fit, and keeps the rules, the task, the latest results and a line for each write', () =>
    holds(good, fc.integer({ min: 2_500, max: 6_000 }), (turns, maxTokens) => {
      const { request, tokens } = mendRequest(write(wire, turns), { maxTokens, reads: ['read'] });
      const parts = partsIn(wire, request);
      expect(tokens).toBeLessThanOrEqual(maxTokens);
      expect(parts.reduce((sum, part) => sum + (part.text?.length ?? 0), 0) / 4).toBeLessThanOrEqual(maxTokens);
      expect(brokenRule(wire, request)).toBeUndefined();
      expect(parts[0].text).toBe(TASK.user);
      expect(parts.at(-1).text).toBe(turns.at(-1).user ?? turns.at(-1).results.at(-1).text);
      const sent = JSON.stringify(request).replaceAll('\\', '');
      for (const call of turns.flatMap(({ calls = [] }) => calls))
        if (call.name === 'send') expect(sent).toContain(JSON.stringify(call.args));
    }));

  it('keeps the rules when it repairs and compacts at once', () =>
    holds(broken, (turns) => {
      expect(
        brokenRule(wire, mendRequest(write(wire, turns), { strict: true, maxTokens: 700 }).request),
      ).toBeUndefined();
    }));

  it('keeps the head and tail of an oversize result, and says what was cut', () => {
    const call = { id: 'a', name: 'read', args: {} };
    const given = write(wire, [
      TASK,
      { calls: [call] },
      { results: [{ ...call, text: `first ${'😀'.repeat(50_000)} last` }] },
    ]);
    const { request, mends } = mendRequest(given, { maxResultTokens: 1_000 });
    const { text } = partsIn(wire, request).at(-1);
    expect(text).toMatch(/first 😀.*\n\[… \d+ of 1000\d\d characters were cut.*\n.*😀 last/u);
    expect([text.isWellFormed(), text.length < 4_000, mends[0].mend]).toEqual([true, true, 'shortened']);
  });

  it('cuts in few steps, so that most requests start as the one before did', () => {
    const turns = [TASK];
    let [before, changes] = ['', 0];
    for (let n = 0; n < 200; n++) {
      const call = { id: `c${n}`, name: 'read', args: { n } };
      turns.push({ calls: [call] }, { results: [{ ...call, text: 'x'.repeat(1_000) }] });
      const sent = JSON.stringify(
        mendRequest(write(wire, turns), { maxTokens: 10_000, reads: ['read'] }).request[wire.key],
      );
      if (!sent.startsWith(before)) changes++;
      before = sent.slice(0, -1);
    }
    expect(changes).toBeGreaterThan(5);
    expect(changes).toBeLessThan(12);
  });

  it('adds a note that keeps the rules', () =>
    holds(good, (turns) => {
      const noted = withNote(write(wire, turns), 'Note.');
      expect([brokenRule(wire, noted), partsIn(wire, noted).at(-1).text]).toEqual([undefined, 'Note.']);
    }));

  it('reads only what was added to a conversation that was sound', () => {
    const sound = new SoundRequests();
    const list = [...wire.user('The task.')];
    let reads = 0;
    const counted = new Proxy(list, { get: (_, key) => (/^\d/.test(String(key)) && ++reads ? list[key] : list[key]) });
    for (let n = 0; n < 300; n++) {
      const call = { id: `c${n}`, name: 'read', args: {} };
      list.push(...wire.assistant('', [call]), ...wire.results([{ ...call, text: 'fine' }]));
      reads = 0;
      expect(sound.sizeOf({ [wire.key]: counted }, 25_000)).toBeGreaterThan(n * 10);
      expect(reads).toBeLessThan(6);
    }
    list.push(...wire.assistant('', [{ id: 'last', name: 'read', args: {} }]), ...wire.user('Hello?'));
    expect(sound.sizeOf({ [wire.key]: counted }, 25_000)).toBeUndefined();
  });
});

it('leaves any unknown shape alone', () =>
  holds(
    fc.oneof(
      fc.anything(),
      fc.record({ messages: fc.array(fc.anything()) }),
      fc.record({ input: fc.array(fc.string()) }),
    ),
    (given) => {
      expect(mendRequest(given, { maxTokens: 1, strict: true }).request).toBe(given);
    },
  ));

it.each([
  { role: 'user', content: [{ toolResult: { toolUseId: 'a', content: [] } }] },
  { role: 'assistant', content: '', toolCalls: [{ id: 'a' }] },
  { role: 'user', parts: [{ type: 'text', text: 'Hello.' }] },
])('leaves alone a conversation of messages like %j', (message) => {
  const request = {
    messages: [{ role: 'user', content: 'Go.' }, { role: 'assistant', content: 'x'.repeat(999) }, message, message],
  };
  expect(mendRequest(request, { maxTokens: 50, strict: true }).request).toBe(request);
});

it('says that the outcome of an unanswered call is unknown', () => {
  const { request } = mendRequest(
    write(WIRES.chat, [TASK, { calls: [{ id: 'a', name: 'send', args: {} }] }, { user: 'Well?' }]),
  );
  expect(request.messages[2]).toEqual({
    role: 'tool',
    tool_call_id: 'a',
    content: expect.stringContaining('outcome is unknown'),
  });
});

it('keeps the system prompt, and reports a size above the limit when the task alone is too long', () => {
  const messages = frozen([
    { role: 'system', content: 'Be brief.' },
    { role: 'user', content: 'x'.repeat(40_000) },
  ]);
  expect(mendRequest({ messages }, { maxTokens: 1_000 })).toMatchObject({
    request: { messages },
    mends: [],
    tokens: 10_019,
  });
});

it('leaves alone a result whose call the provider holds, and calls that have no ids', () => {
  const continued = {
    previous_response_id: 'resp_1',
    input: [{ type: 'function_call_output', call_id: 'a', output: 'ok' }],
  };
  const ollama = {
    messages: [
      { role: 'assistant', content: '', tool_calls: [{ function: { name: 'f', arguments: {} } }] },
      { role: 'tool', content: 'ok' },
    ],
  };
  for (const request of [continued, ollama]) expect(mendRequest(request, { strict: true }).request).toBe(request);
});

it('neither cuts nor counts an image as text', () => {
  const image = { type: 'image', source: { type: 'base64', data: 'A'.repeat(2_000_000) } };
  const given = write(WIRES.anthropic, [
    TASK,
    { calls: [{ id: 'a', name: 'read', args: {} }] },
    { results: [{ id: 'a', text: [image, { type: 'text', text: 'y'.repeat(9_000) }] }] },
  ]);
  const { request, tokens } = mendRequest(given, { maxResultTokens: 500 });
  expect(request.messages[2].content[0].content).toEqual([
    image,
    { type: 'text', text: expect.stringContaining('were cut') },
  ]);
  expect(tokens).toBeLessThan(2_000);
});

it.each([
  [
    'messages',
    {
      role: 'assistant',
      content: [
        { type: 'thinking', thinking: 'Hm.', signature: 'SIGNED' },
        { type: 'text', text: 'Kept.' },
      ],
    },
  ],
  ['messages', { role: 'assistant', content: 'Kept.', reasoning_details: [{ signature: 'SIGNED' }] }],
  [
    'input',
    { type: 'reasoning', encrypted_content: 'SIGNED' },
    { type: 'message', id: 'SIGNED', role: 'assistant', content: 'Kept.' },
  ],
  ['contents', { role: 'model', parts: [{ text: 'Kept.', thoughtSignature: 'SIGNED' }] }],
  [
    'prompt',
    {
      role: 'assistant',
      content: [
        { type: 'reasoning', text: 'SIGNED' },
        { type: 'text', text: 'Kept.', providerOptions: { openai: { itemId: 'SIGNED' } } },
      ],
    },
  ],
  [
    'messages',
    {
      lc_namespace: [],
      type: 'ai',
      content: [
        { type: 'thinking', signature: 'SIGNED' },
        { type: 'text', text: 'Kept.' },
      ],
    },
  ],
])("takes another provider's reasoning out of %s", (key, ...messages) => {
  const sent = JSON.stringify(mendRequest(frozen({ [key]: messages }), { unsign: Infinity }).request);
  expect([sent.includes('SIGNED'), sent.includes('Kept.')]).toEqual([false, true]);
});

it.each([
  [
    "400 This model's maximum context length is 8192 tokens. However, your messages resulted in 8227 tokens.",
    8192,
    8227,
  ],
  ['HTTP 400: prompt is too long: 215,000 tokens > 200,000 maximum', 200_000, 215_000],
  ['The input token count (1091639) exceeds the maximum number of tokens allowed (1048576).', 1_048_576, 1_091_639],
  ['Range of input length should be [1, 204800]', 204_800, undefined],
  ['Your request exceeded model token limit: 262144 (requested: 269030)', 262_144, 269_030],
  ['request (25837 tokens) exceeds the available context size (25088 tokens)', 25_088, 25_837],
  ['400 Your input exceeds the context window of this model.', undefined, undefined],
])('reads the window in "%s"', (message, window, counted) => {
  expect(readOverflow(message)).toEqual({ window, counted });
  expect(limitAfter(message, 300_000, 1)).toBeLessThan(300_000);
});

it('names a wrong option', () => {
  expect(() => mendRequest({}, { maxTokens: 0 })).toThrow('mendRequest: maxTokens must be a number above 0; got 0');
});

describe('a history that its provider accepts', () => {
  const user = (...parts) => ({ role: 'user', parts });
  const model = (...parts) => ({ role: 'model', parts });
  const use = (id) => ({ role: 'assistant', content: [{ type: 'tool_use', id, name: 'f', input: {} }] });
  const tool = { toolCallId: 'a', toolName: 'mcp.pay' };

  it.each(
    Object.entries({
      "Gemini's signature in a part with no text": {
        contents: [
          user({ text: 'Hi' }),
          model({ text: 'Hello.' }, { text: '', thoughtSignature: 's' }),
          user({ text: 'And?' }),
        ],
      },
      "Gemini's parallel calls, a chunk to a message": {
        contents: [
          user({ text: 'Hi' }),
          model({ functionCall: { name: 'f' }, thoughtSignature: 's' }),
          model({ functionCall: { name: 'g' } }),
          user(...['f', 'g'].map((name) => ({ functionResponse: { name, response: {} } }))),
        ],
      },
      "Anthropic's turn in several messages": {
        messages: [
          { role: 'user', content: 'Hi' },
          use('a'),
          use('b'),
          { role: 'user', content: ['a', 'b'].map((id) => ({ type: 'tool_result', tool_use_id: id, content: 'ok' })) },
        ],
      },
      "the AI SDK's denial of a call that the provider would have run": {
        prompt: [
          { role: 'assistant', content: [{ type: 'tool-call', ...tool, input: {}, providerExecuted: true }] },
          { role: 'tool', content: [{ type: 'tool-result', ...tool, output: { type: 'execution-denied' } }] },
        ],
      },
    }),
  )('is unchanged: %s', (_, request) => {
    expect(mendRequest(request).request).toBe(request);
  });
});

it('does not take a window that has slid past a call for the one that it has checked', () => {
  const turns = ['a', 'b', 'c'].flatMap((id) => [
    { calls: [{ id, name: 'read', args: {} }] },
    { results: [{ id, text: 'ok' }] },
  ]);
  const sound = new SoundRequests();
  expect(sound.sizeOf(write(WIRES.chat, [TASK, ...turns.slice(0, 2)]), 1_000)).toBeGreaterThan(0);
  expect(sound.sizeOf(write(WIRES.chat, turns.slice(1, 4)), 1_000)).toBeUndefined();
});

describe.each(['{"path": "a', '', '[1]'])('an earlier call whose arguments are %j', (args) => {
  const wireCall = { id: 'a', type: 'function', function: { name: 'read', arguments: args } };

  it.each([
    [
      'chat',
      'messages',
      { role: 'assistant', tool_calls: [wireCall] },
      { role: 'tool', tool_call_id: 'a', content: 'No.' },
    ],
    [
      'responses',
      'input',
      { type: 'function_call', call_id: 'a', name: 'read', arguments: args },
      { type: 'function_call_output', call_id: 'a', output: 'No.' },
    ],
    [
      'agents',
      'input',
      { type: 'function_call', callId: 'a', name: 'read', arguments: args },
      { type: 'function_call_result', callId: 'a', output: 'No.' },
    ],
    [
      'langchain',
      'messages',
      {
        lc_namespace: [],
        type: 'ai',
        content: '',
        tool_calls: [],
        invalid_tool_calls: [{ id: 'a', name: 'read', args }],
        additional_kwargs: { tool_calls: [wireCall] },
      },
      { lc_namespace: [], type: 'tool', tool_call_id: 'a', content: 'No.' },
    ],
  ])('is sent with none in %s, once a provider has refused it', (_, key, call, result) => {
    const request = frozen({ [key]: [call, result] });
    expect(mendRequest(request).request).toBe(request);
    const mended = mendRequest(request, { strict: true });
    expect(mended.mends.map(({ mend }) => mend)).toEqual(['broken_arguments']);
    expect(JSON.stringify(mended.request).match(/"arg(?:s|uments)":.{3}/g)).toEqual([expect.stringContaining('{}')]);
    expect(mendRequest(mended.request, { strict: true }).mends).toEqual([]);
  });
});
