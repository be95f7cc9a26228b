// Compiled, never run: a chat route takes what `streamText` returns, and its notices are typed on the client.

import { type ChatMessage, chatRoute } from '@evenkeel/ai-sdk';
import { createUIMessageStream, type LanguageModel, streamText, tool } from 'ai';
import { createKeel } from 'evenkeel';
import { z } from 'zod';

declare const model: LanguageModel;
const tools = { find: tool({ inputSchema: z.object({ order: z.number() }), execute: async () => 'shipped' }) };

export const POST: (request: Request) => Promise<Response> = chatRoute(createKeel(), {
  user: async (request) => request.headers.get('x-user'),
  respond: ({ messages }) => streamText({ model, tools, messages }),
  run: ({ user }) => ({ tenant: user, budget: { usd: 1 } }),
}).POST;

chatRoute(createKeel(), { user: () => 'ann', respond: async () => createUIMessageStream({ execute() {} }) });

// @ts-expect-error the route makes the response
chatRoute(createKeel(), { user: () => 'ann', respond: () => new Response() });

export const linesOf = ({ parts }: ChatMessage): string[] =>
  parts.flatMap((part) => (part.type === 'data-notice' && part.data.type === 'stopped' ? part.data.reason : []));
