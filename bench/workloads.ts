import type { Keel } from 'evenkeel';
import { seededRandom } from 'evenkeel/testing';

/** Guards a function, and gives a way to make the nth of `count` calls. Inputs and results are made beforehand. */
export type Workload = (keel: Keel, count: number) => (n: number) => Promise<unknown>;

const VOCABULARY_SIZE = 3_000;
const TURNS_IN_A_CHAT = 20;

const times = <Item>(length: number, make: (n: number) => Item): Item[] => Array.from({ length }, (_, n) => make(n));

/** Writes made-up words, of which some are common and most are rare. */
function writer(): (words: number) => string {
  const random = seededRandom('words');
  const letter = (): string => String.fromCharCode(97 + random() * 26);
  const vocabulary = times(VOCABULARY_SIZE, () => times(2 + random() * 7, letter).join(''));
  return (words) => times(words, () => vocabulary[Math.floor(random() ** 2 * VOCABULARY_SIZE)]).join(' ');
}

const search: Workload = (keel, count) => {
  const text = writer();
  const inputs = times(count, (page) => ({ query: text(6), limit: 5, page }));
  const results = times(count, (page) => ({
    hits: times(5, (n) => ({ title: text(5), url: `https://example.com/${page}/${n}`, snippet: text(50) })),
  }));
  const tool = keel.tool('search', async ({ page }: { page: number }) => results[page], { effect: 'read' });
  return (n) => tool(inputs[n] as { page: number });
};

const sendEmail: Workload = (keel, count) => {
  const text = writer();
  const inputs = times(count, (n) => ({ to: `customer${n}@example.com`, subject: text(5), body: text(80) }));
  const tool = keel.tool('send_email', async (_email: unknown) => ({ status: 'sent' }), { effect: 'write' });
  return (n) => tool(inputs[n]);
};

const chat: Workload = (keel, count) => {
  const text = writer();
  const model = 'gpt-4o-mini';
  const messages = times(2 * count, (n) => ({ role: n % 2 ? 'assistant' : 'user', content: text(60) }));
  const replies = new Map(
    times(count, (n) => [
      { model, messages: messages.slice(2 * (n - (n % TURNS_IN_A_CHAT)), 2 * n + 1) },
      {
        model,
        choices: [{ index: 0, finish_reason: 'stop', message: messages[2 * n + 1] }],
        usage: { prompt_tokens: 1_500, completion_tokens: 80 },
      },
    ]),
  );
  const requests = [...replies.keys()];
  const guarded = keel.model('chat', async (request: (typeof requests)[0]) => replies.get(request));
  return (n) => guarded(requests[n] as (typeof requests)[0]);
};

export const WORKLOADS: Record<string, Workload> = {
  'a search that returns 2 KB': search,
  'a write of 500 bytes': sendEmail,
  'a priced model call, with up to 39 messages': chat,
};
