// A scripted stand-in for a model, so that the app runs with no key. It fails when a message asks it to.
import { setTimeout as sleep } from 'node:timers/promises';
import { APICallError, type wrapLanguageModel } from 'ai';

type Model = ReturnType<typeof wrapLanguageModel>;
type Prompt = Parameters<Model['doStream']>[0]['prompt'];
type Part = Awaited<ReturnType<Model['doStream']>>['stream'] extends ReadableStream<infer One> ? One : never;
type Reply = { text: string; isCut?: boolean } | { tool: string; input: object };

const WORD_MS = 70;
const OUTAGE_MS = 8_000;
const USAGE = {
  inputTokens: { total: 200, noCache: 200, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 60, text: 60, reasoning: 0 },
};

let outageEndsAt: number | undefined;
let hasCut = false;

function failure(statusCode: number, message: string): APICallError {
  return new APICallError({ statusCode, message, url: 'simulated', requestBodyValues: {} });
}

function misbehave(asked: string): Reply | undefined {
  if (/reject/i.test(asked)) throw failure(400, 'Rejected by inference-7.internal for organisation org-4711.');
  if (/outage/i.test(asked)) {
    outageEndsAt ??= Date.now() + OUTAGE_MS;
    if (Date.now() < outageEndsAt) throw failure(503, 'No healthy upstream.');
    outageEndsAt = undefined;
    return { text: 'The provider is back. Your message waited for it, and you did not have to send it again.' };
  }
  if (!/\bcut\b/i.test(asked)) return undefined;
  hasCut = !hasCut;
  return hasCut
    ? { text: 'This answer is going well so far, but the connection is about to drop in the middle of a', isCut: true }
    : { text: 'The first stream ended early, so its text was taken back. This is the whole answer.' };
}

function replyTo(prompt: Prompt): Reply {
  const at = prompt.findLastIndex(({ role }) => role === 'user');
  const asked = JSON.stringify(prompt[at]?.content);
  const results = prompt.slice(at).flatMap(({ role, content }) => (role === 'tool' ? JSON.stringify(content) : []));
  const order = Number(/\d+/.exec(asked)?.[0]);
  if (!order)
    return misbehave(asked) ?? { text: 'I am a simulated assistant. Ask me about order 1042, or to refund it.' };
  if (results.length === 0) return { tool: 'findOrder', input: { order } };
  if (!/refund/i.test(asked)) {
    const text =
      `Order ${order} is a brass compass, and it has reached the Rotterdam depot. It goes out on the morning van, ` +
      'and should be with you by Friday. This is a good moment to reload the page: the answer goes on without you, ' +
      'and the page picks it up where it is. Nothing is asked for twice, and nothing is paid for twice.';
    return { text };
  }
  const [, refund] = results;
  if (!refund) return { tool: 'refund', input: { order, usd: 48 } };
  const [receipt] = /R-\w+/.exec(refund) ?? [];
  if (!receipt) return { text: 'Understood. I have not refunded anything.' };
  const opening = /already done/.test(refund)
    ? 'That was refunded earlier in this chat'
    : 'Done: $48 is on its way back';
  return { text: `${opening}. Your receipt is ${receipt}.` };
}

async function* stream(reply: Reply, signal: AbortSignal | undefined): AsyncGenerator<Part> {
  yield { type: 'stream-start', warnings: [] };
  if ('tool' in reply) {
    const input = JSON.stringify(reply.input);
    yield { type: 'tool-call', toolCallId: crypto.randomUUID(), toolName: reply.tool, input };
  } else {
    yield { type: 'text-start', id: 'text' };
    for (const delta of reply.text.split(/(?<= )/)) {
      await sleep(WORD_MS, undefined, { signal });
      yield { type: 'text-delta', id: 'text', delta };
    }
    if (reply.isCut) return;
    yield { type: 'text-end', id: 'text' };
  }
  const reason = 'tool' in reply ? 'tool-calls' : 'stop';
  yield { type: 'finish', finishReason: { unified: reason, raw: reason }, usage: USAGE };
}

export const simulatedModel: Model = {
  specificationVersion: 'v4',
  provider: 'simulated',
  modelId: 'shop',
  supportedUrls: {},
  doGenerate: () => Promise.reject(new Error('The simulated model only streams.')),
  async doStream({ prompt, abortSignal }) {
    const parts = stream(replyTo(prompt), abortSignal);
    const pull = async (controller: ReadableStreamDefaultController<Part>): Promise<void> => {
      const { done, value } = await parts.next();
      if (done) controller.close();
      else controller.enqueue(value);
    };
    return { stream: new ReadableStream({ pull }) };
  },
};
