import { chatRoute, guardModel, guardTools } from '@evenkeel/ai-sdk';
import { isStepCount, streamText } from 'ai';
import { createKeel, sqliteStore } from 'evenkeel';
import { after } from 'next/server';
import { shopTools } from './shop';
import { simulatedModel } from './simulated-model';
import { visitorId } from './visitor';

const store = sqliteStore(process.env.CHAT_DB ?? '.evenkeel/runs.db');
const keel = createKeel({ store, heal: true, budget: { usd: 0.25 } });

const model = process.env.CHAT_MODEL
  ? guardModel(keel, process.env.CHAT_MODEL)
  : guardModel(keel, simulatedModel, { price: { inputPerMillion: 0, outputPerMillion: 0 } });

const tools = guardTools(keel, shopTools, {
  findOrder: { effect: 'read' },
  refund: { effect: 'write', once: 'thread' },
});

export const chat = chatRoute(keel, {
  user: visitorId,
  // The route logs failures. The SDK's own `onError` would also log each pause for an approval.
  respond: ({ messages }) => streamText({ model, tools, messages, stopWhen: isStepCount(20), onError() {} }),
  waitUntil: after,
});
