// The program that fixtures/context-1.json was made with.
import { RunContext } from '@openai/agents';
import { z } from 'zod';
import { guardTool } from '../src/index.ts';

export function shopping(keel, execute, context) {
  const add = guardTool(keel, { name: 'add', description: '', parameters: z.object({}), execute });
  return keel.run({ id: 'r' }, async (run) => {
    await add.invoke(new RunContext(context), '{}', { toolCall: { callId: 'call_1' } });
    await run.waitFor('pause');
  });
}

export function fillCart(_args, { context }) {
  context.cart.push({ item: 'tea', at: new Date(0) });
  delete context.coupon;
  return 'Added.';
}
