import { createKeel } from 'evenkeel';
import { fakeClock } from 'evenkeel/testing';

const httpError = (status, message) => Object.assign(new Error(message), { status });

/** A simulated run with most kinds of trouble in it. `page` is what its first fetch returns. */
export async function runIncident({ onEvent, store, page = 'Refunds take five working days.' }) {
  const clock = fakeClock({ now: Date.UTC(2026, 2, 9, 14, 5) });
  const takes = (ms) => new Promise((resolve) => clock.setTimer(resolve, ms));
  const keel = createKeel({ clock, store, onEvent, random: () => 0.5, breaker: { threshold: 4 } });
  const read = (name, fn, options) => keel.tool(name, fn, { effect: 'read', ...options });
  let turns = 0;

  const reply = async () => {
    const turn = ++turns;
    await takes(700 + ((turn * 370) % 800));
    return { text: `Turn ${turn}`, usage: { input_tokens: 2000 + 260 * turn, output_tokens: 240 } };
  };
  const chat = keel.model('chat', reply, { model: 'gpt-4o' });
  const fetchPage = read('fetch_page', async ({ url }, { attempt }) => {
    await takes(650);
    if (url.endsWith('terms') && attempt === 1) throw httpError(503, 'Service Unavailable');
    return url.endsWith('refunds') ? page : `The text of ${url}`;
  });
  const search = read(
    'search_docs',
    async () => {
      await takes(450);
      throw httpError(429, 'Too Many Requests');
    },
    { fallback: ({ query }) => takes(200).then(() => [`A cached note on ${query}`]) },
  );
  const findOrder = read('find_order', () => takes(420).then(() => ({ orders: [] })));
  const email = keel.tool('send_email', () => takes(900).then(() => ({ sent: true })), { effect: 'write' });

  async function policy() {
    for (const path of ['refunds', 'terms']) {
      await chat({ path });
      await fetchPage({ url: `https://shop.example/${path}` });
    }
    for (const query of ['late delivery', 'damaged goods', 'store credit']) {
      await chat({ query });
      await search({ query });
    }
  }
  async function orders() {
    for (let turn = 0; ; turn++) {
      await chat({ turn });
      await findOrder({ customer: 'c_1042' });
    }
  }
  async function body(run) {
    await chat({ stage: 'plan' });
    await Promise.all([run.agent('policy', {}, policy), run.agent('orders', {}, orders)]);
    const noReceipt = () => takes(1200).then(() => Promise.reject(httpError(404, 'No receipt for c_1042')));
    await run.step('attach_receipt', noReceipt).catch(() => {});
    await chat({ stage: 'draft' });
    await run.waitFor('approval');
    await email({ to: 'customer@shop.example' });
    return (await chat({ stage: 'close' })).text;
  }

  const options = { id: 'ticket-1042', goal: 'Answer a refund request', budget: { usd: 0.3, calls: 60 } };
  await clock.runUntil(keel.run(options, body));
  await clock.advance(7_200_000);
  await keel.runs.answer(options.id, 'approval', true);
  return clock.runUntil(keel.run(options, body));
}
