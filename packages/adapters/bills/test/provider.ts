import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createHttp2Server } from 'node:http2';
import { json } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';

export const TEXT = 'Hello';

const sse = (data) => {
  const name = data.type ?? data.event_type;
  return `${name ? `event: ${name}\n` : ''}data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`;
};

const uint32 = (value) => Buffer.from(Uint32Array.of(value).buffer).reverse();

/** One message of Amazon's binary event stream. */
function awsFrame(event) {
  const [[name, body]] = Object.entries(event);
  const fields = { ':message-type': 'event', ':event-type': name, ':content-type': 'application/json' };
  const headers = Buffer.concat(
    Object.entries(fields).flatMap(([key, value]) =>
      [[key.length], key, [7, 0, value.length], value].map((part) => Buffer.from(part)),
    ),
  );
  const payload = Buffer.from(JSON.stringify(body));
  const lengths = Buffer.concat([uint32(16 + headers.length + payload.length), uint32(headers.length)]);
  const frame = Buffer.concat([lengths, uint32(crc32(lengths)), headers, payload]);
  return Buffer.concat([frame, uint32(crc32(frame))]);
}

/** Each wire format gives a whole reply, and the events of the same reply as a stream. */
export const WIRES = {
  chat({ model, usage, fields }) {
    const head = { id: 'c1', created: 1, model, ...fields };
    const chunk = (choices, more) => ({ ...head, object: 'chat.completion.chunk', choices, ...more });
    const message = { role: 'assistant', content: TEXT };
    return {
      whole: { ...head, object: 'chat.completion', choices: [{ index: 0, message, finish_reason: 'stop' }], usage },
      events: [
        chunk([{ index: 0, delta: message, finish_reason: null }]),
        chunk([{ index: 0, delta: {}, finish_reason: 'stop' }]),
        chunk([], { usage }),
        '[DONE]',
      ],
    };
  },

  responses({ model, usage, fields, items = [] }) {
    const part = { type: 'output_text', text: TEXT, annotations: [] };
    const message = { id: 'm1', type: 'message', role: 'assistant', status: 'completed', content: [part] };
    const head = { id: 'r1', object: 'response', created_at: 1, model, incomplete_details: null, ...fields };
    const whole = { ...head, status: 'completed', output: [...items, message], usage };
    const at = { item_id: 'm1', output_index: items.length, content_index: 0 };
    const events = [
      { type: 'response.created', response: { ...head, status: 'in_progress', output: [], service_tier: 'auto' } },
      ...items.flatMap((item, output_index) =>
        ['added', 'done'].map((step) => ({ type: `response.output_item.${step}`, output_index, item })),
      ),
      { type: 'response.output_item.added', ...at, item: { ...message, content: [] } },
      { type: 'response.content_part.added', ...at, part: { ...part, text: '' } },
      { type: 'response.output_text.delta', ...at, delta: TEXT },
      { type: 'response.output_item.done', ...at, item: message },
      { type: 'response.completed', response: whole },
    ];
    return { whole, events: events.map((event, sequence_number) => ({ ...event, sequence_number })) };
  },

  messages({ model, usage }) {
    const head = { id: 'm1', type: 'message', role: 'assistant', model };
    // The last event repeats the counts, but not the cache's breakdown, the speed or the region.
    const { server_tool_use: _searches, iterations: _iterations, ...early } = usage;
    const { cache_creation: _breakdown, speed: _speed, inference_geo: _region, ...late } = usage;
    return {
      whole: { ...head, content: [{ type: 'text', text: TEXT }], stop_reason: 'end_turn', usage },
      events: [
        { type: 'message_start', message: { ...head, content: [], usage: { ...early, output_tokens: 1 } } },
        { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
        { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: TEXT } },
        { type: 'content_block_stop', index: 0 },
        { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: late },
        { type: 'message_stop' },
      ],
    };
  },

  gemini({ model, usage, items = [], fields }) {
    const reply = (parts, more, usageMetadata) => ({
      candidates: [{ index: 0, content: { role: 'model', parts }, ...more }],
      modelVersion: model,
      usageMetadata,
    });
    const { promptTokenCount } = usage;
    const last = { finishReason: 'STOP', ...fields };
    return {
      whole: reply([{ text: TEXT }, ...items], last, usage),
      events: [
        reply([{ text: TEXT }], {}, { promptTokenCount, totalTokenCount: promptTokenCount }),
        reply([{ text: '' }, ...items], last, usage),
      ],
    };
  },

  interactions({ model, usage }) {
    const head = { id: 'i1', model, status: 'completed' };
    return {
      whole: { ...head, steps: [{ type: 'model_output', content: [{ type: 'text', text: TEXT }] }], usage },
      events: [
        { event_type: 'interaction.created', interaction: { ...head, status: 'in_progress' } },
        { event_type: 'step.start', index: 0, step: { type: 'model_output' } },
        { event_type: 'step.delta', index: 0, delta: { type: 'text', text: TEXT } },
        { event_type: 'step.stop', index: 0 },
        { event_type: 'interaction.completed', interaction: { ...head, usage } },
      ],
    };
  },

  converse({ usage }) {
    const metadata = { usage, metrics: { latencyMs: 1 } };
    return {
      whole: {
        output: { message: { role: 'assistant', content: [{ text: TEXT }] } },
        stopReason: 'end_turn',
        ...metadata,
      },
      events: [
        { messageStart: { role: 'assistant' } },
        { contentBlockDelta: { contentBlockIndex: 0, delta: { text: TEXT } } },
        { contentBlockStop: { contentBlockIndex: 0 } },
        { messageStop: { stopReason: 'end_turn' } },
        { metadata },
      ],
    };
  },

  /** Bedrock's InvokeModel, in front of a Claude model. */
  invoke(reply) {
    const { whole, events } = WIRES.messages(reply);
    return { whole, events: events.map((event) => ({ chunk: { bytes: btoa(JSON.stringify(event)) } })) };
  },

  geminiEmbeddings: () => ({ whole: { embeddings: [{ values: [0.5] }] } }),

  embeddings: ({ model, usage }, { input, encoding_format }) => ({
    whole: {
      object: 'list',
      model,
      data: input.map((_, index) => ({ index, embedding: encoding_format === 'base64' ? 'AAAAPw==' : [0.5] })),
      usage,
    },
  }),
};

/**
 * Every provider, on loopback. It answers each request with `provider.reply`, whose `edit` may change a stream's events
 * and whose `hangs` leaves the stream open.
 */
export async function startProvider() {
  const provider = { reply: undefined, requests: 0 };
  async function answer(request, response) {
    const body = await json(request);
    provider.requests++;
    const { wire, edit = (events) => events, hangs, status = 200 } = provider.reply;
    const { whole, events } = WIRES[wire](provider.reply, body);
    const isStream = body.stream || /stream/i.test(request.url);
    const [type, encode] = ['converse', 'invoke'].includes(wire)
      ? ['application/vnd.amazon.eventstream', awsFrame]
      : ['text/event-stream', sse];
    const isOk = status === 200;
    response.writeHead(status, {
      'content-type': isStream && isOk ? type : 'application/json',
      'set-cookie': 'session=secret',
    });
    if (!isOk) return response.end(JSON.stringify({ error: { message: 'Try again later.' } }));
    if (!isStream) return response.end(JSON.stringify(whole));
    for (const event of edit(events)) response.write(encode(event));
    if (!hangs) response.end();
  }
  // Bedrock's client speaks only HTTP/2.
  const servers = [createServer(answer), createHttp2Server(answer)];
  const sockets = new Set();
  const [url, http2Url] = await Promise.all(
    servers.map(async (server) => {
      await once(server.on('connection', (socket) => sockets.add(socket)).listen(0, '127.0.0.1'), 'listening');
      return `http://127.0.0.1:${server.address().port}`;
    }),
  );
  function close() {
    for (const server of servers) server.close();
    for (const socket of sockets) socket.destroy();
  }
  return Object.assign(provider, { url, http2Url, close });
}
