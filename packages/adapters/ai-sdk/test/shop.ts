import { createOpenAI } from '@ai-sdk/openai';
import { stepCountIs, streamText, tool } from 'ai';
import { createKeel } from 'evenkeel';
import { z } from 'zod';
import { chatRoute, guardModel, guardTools } from '../src/index.ts';

/** One process's chat route, for a shop that can look up and refund orders. */
export function shopRoute(baseUrl, given = {}) {
  const {
    keel: keelOptions,
    route: routeOptions,
    refund,
    guard,
    tools: more,
    settings,
    model: modelOptions,
    onRefund,
  } = given;
  const events = [];
  const errors = [];
  const keel = createKeel({
    retry: { baseDelayMs: 1 },
    replayGraceMs: 20,
    onEvent: (one) => events.push(one),
    ...keelOptions,
  });
  const { chat } = createOpenAI({ baseURL: baseUrl, apiKey: 'test' });
  const model = guardModel(keel, chat('gpt-4o-mini'), modelOptions?.(chat));
  const inputSchema = z.object({ order: z.number() });
  const execute = async ({ order }) => {
    await onRefund(order);
    return `refunded ${order}`;
  };
  const guarded = guardTools(
    keel,
    { find: tool({ inputSchema, execute: async () => 'shipped' }), refund: tool({ inputSchema, execute, ...refund }) },
    { find: { effect: 'read' }, refund: { effect: 'write', ...guard } },
  );
  const tools = { ...guarded, ...more };
  const route = chatRoute(keel, {
    user: (request) => request.headers.get('x-user'),
    respond: ({ messages }) =>
      streamText({ model, tools, messages, stopWhen: stepCountIs(30), onError() {}, ...settings }),
    onError: (error) => errors.push(error),
    ...routeOptions,
  });
  return { keel, route, model, tools, events, errors };
}
