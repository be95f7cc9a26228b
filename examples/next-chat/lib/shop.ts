import type { ChatMessage } from '@evenkeel/ai-sdk';
import { type InferUITools, tool } from 'ai';
import { z } from 'zod';

export const shopTools = {
  findOrder: tool({
    description: 'Says what an order holds, and where it is.',
    inputSchema: z.object({ order: z.number() }),
    execute: async ({ order }) => ({ order, item: 'brass compass', usd: 48, place: 'the Rotterdam depot' }),
  }),
  refund: tool({
    description: 'Refunds an order.',
    inputSchema: z.object({ order: z.number(), usd: z.number() }),
    needsApproval: true,
    async execute({ order, usd }) {
      console.log(`Refunded $${usd} for order ${order}.`);
      return { receipt: `R-${crypto.randomUUID().slice(0, 6).toUpperCase()}` };
    },
  }),
};

export type ShopMessage = ChatMessage<unknown, Record<never, never>, InferUITools<typeof shopTools>>;
