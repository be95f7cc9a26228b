import { createKeel } from 'evenkeel';
import { z } from 'zod';

const failing = (message, status) => Promise.reject(Object.assign(new Error(message), { status }));

/** A support agent that gets stuck in the way that its input names, until `world` is put right. */
export function supportAgent(store, options = {}) {
  const keel = createKeel({ store, ...options });
  const world = { hasKey: false, hasBug: true, isSearchUp: false, refunds: [] };
  const reply = { text: 'ok', usage: { input_tokens: 20_000, output_tokens: 0 } };
  const price = { inputPerMillion: 5, outputPerMillion: 5 };
  const draft = keel.model('draft', () => reply, { price });
  const chat = keel.model('chat', () => (world.hasKey ? reply : failing('Incorrect API key provided', 401)), { price });
  const search = keel.tool('search_orders', () => (world.isSearchUp ? 'found' : failing('Service unavailable', 503)), {
    effect: 'read',
    retry: { baseDelayMs: 1 },
    heal: { waitMs: 600_000 },
  });
  const refund = keel.tool(
    'refund',
    ({ order }) => {
      world.refunds.push(order);
      return failing('Request timed out');
    },
    {
      effect: 'write',
      once: 'thread',
    },
  );
  const decision = z.object({ approved: z.boolean(), note: z.string().optional() });

  const jobs = {
    fine: () => 'done',
    key: () => chat('hello'),
    bug: (run) => (world.hasBug ? Promise.reject(new Error(`No address for order ${run.input.order}`)) : 'done'),
    async costly() {
      for (let turn = 0; turn < 4; turn++) await draft(`turn ${turn}`);
    },
    approval: (run) => run.waitFor('approval'),
    review: (run) => run.waitFor('review', { schema: decision }),
    doubt: async (run) => (await refund({ order: run.input.order, apiKey: 'hunter2' })).data,
    turn: (run) => jobs.doubt(run),
    outage: () => search({ query: 'orders' }),
  };
  const body = async (run) => {
    await draft('plan');
    return jobs[run.id.split('-')[0]](run);
  };
  // As workers do, it sets the budget at every resume.
  const resume = ({ id, input, tenant, thread }) =>
    keel.run({ id, input, tenant, thread, budget: { usd: 0.25 } }, body);
  const start = (id, input = { order: 1000 + Number(id.split('-')[1]) }, tenant = undefined) =>
    resume({ id, input, tenant }).catch(() => {});
  return { keel, world, resume, start };
}

/** Ids such as `key-1`, for `{ key: 3 }`. */
export const idsOf = (counts) =>
  Object.entries(counts).flatMap(([job, count]) => Array.from({ length: count }, (_, n) => `${job}-${n + 1}`));
