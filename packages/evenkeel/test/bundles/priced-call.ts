// A program to bundle. It prints how a call to a known model ends, at the list price and at a price of its own.
import { createKeel, readUsage } from '../../src/index.ts';

const reply = { model: 'gpt-4o', usage: { prompt_tokens: 1_000_000, completion_tokens: 0 } };
const { inputTokens } = readUsage(reply);

async function charged(options) {
  const keel = createKeel();
  const chat = keel.model('chat', async () => reply, options);
  const { reason, usage } = await keel.run({ budget: { usd: 10 } }, () => chat({ model: 'gpt-4o' }));
  return reason ?? usage.usd;
}

Promise.all([charged(), charged({ price: { inputPerMillion: 1, outputPerMillion: 1 } })]).then(([listed, own]) =>
  console.log(JSON.stringify({ inputTokens, listed, own })),
);
