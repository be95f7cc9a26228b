import type OpenAI from 'openai';
import { SKIPPED, SUBTASKS } from '../agent/prompts.ts';
import type { ChatRequest } from '../agent/research.ts';
import type { Hit } from '../documents/library.ts';
import { keywords, sentences } from '../documents/text.ts';

/** Each model by its patience: the failed calls after which it gives a subtask up. */
export const SIMULATED_MODELS: Record<string, number> = {
  simulated: 6,
  'simulated-cautious': 3,
  'simulated-stubborn': Number.POSITIVE_INFINITY,
};

const NO_SUCH_FILE = /does not exist/i;
const QUALIFIERS = ['', 'main ', 'recent ', 'full ', 'known ', 'other '];
const ANGLES = ['details', 'overview', 'causes', 'facts', 'summary', 'evidence', 'background', 'notes', 'figures'];
const SENTENCES_A_DRAFT = 4;
const CHARS_A_TOKEN = 4;

type Move = { say: string } | { call: string; input: object };

/** All that it reads of a tool's result. It never sees evenkeel's advice, which only one agent could gain from. */
interface Result {
  data?: Hit[] | { path: string; text: string };
  errors?: { message: string }[];
}

/** A stand-in for a language model: a pure function of the request, with no memory and no view of who is asking. */
export function complete(request: ChatRequest): OpenAI.ChatCompletion {
  const move = decide(request);
  const id = `call_${request.messages.length}`;
  const message: OpenAI.ChatCompletionMessage = { role: 'assistant', content: null, refusal: null };
  if ('say' in move) message.content = move.say;
  else
    message.tool_calls = [
      { id, type: 'function', function: { name: move.call, arguments: JSON.stringify(move.input) } },
    ];

  const tokensIn = (value: object): number => Math.ceil(JSON.stringify(value).length / CHARS_A_TOKEN);
  const [prompt_tokens, completion_tokens] = [tokensIn(request), tokensIn(message)];
  return {
    id: 'chatcmpl-simulated',
    object: 'chat.completion',
    created: 0,
    model: request.model,
    choices: [{ index: 0, message, logprobs: null, finish_reason: 'say' in move ? 'stop' : 'tool_calls' }],
    usage: { prompt_tokens, completion_tokens, total_tokens: prompt_tokens + completion_tokens },
  };
}

/** The same reply as a stream: its opening, its text or arguments in two halves, its end and its usage. */
export function inChunks({ choices, usage, ...head }: OpenAI.ChatCompletion): OpenAI.ChatCompletionChunk[] {
  const [{ message, finish_reason }] = choices as [OpenAI.ChatCompletion.Choice];
  const call = message.tool_calls?.find((one) => one.type === 'function');
  const text = call?.function.arguments ?? message.content ?? '';
  const deltas: OpenAI.ChatCompletionChunk.Choice.Delta[] = [
    { role: 'assistant', tool_calls: call && [{ ...call, index: 0, function: { ...call.function, arguments: '' } }] },
    ...[text.slice(0, text.length / 2), text.slice(text.length / 2)].map((half) =>
      call ? { tool_calls: [{ index: 0, function: { arguments: half } }] } : { content: half },
    ),
  ];
  const chunk = { ...head, object: 'chat.completion.chunk' } as const;
  return [
    ...deltas.map((delta) => ({ ...chunk, choices: [{ index: 0, delta, finish_reason: null }] })),
    { ...chunk, choices: [{ index: 0, delta: {}, finish_reason }] },
    { ...chunk, choices: [], usage },
  ];
}

function decide({ model, messages, tools = [] }: ChatRequest): Move {
  const task = String(messages.find(({ role }) => role === 'user')?.content);
  const offers = (name: string): boolean => tools.some((tool) => 'function' in tool && tool.function.name === name);
  const results: Result[] = messages
    .filter(({ role }) => role === 'tool')
    .map(({ content }) => JSON.parse(String(content)));

  if (offers('search')) return research(task, results, SIMULATED_MODELS[model] as number);
  if (offers('ask_colleague')) return { call: 'ask_colleague', input: { question: task } };
  if (offers('send_notification')) {
    return results.length === 0
      ? { call: 'send_notification', input: { text: task } }
      : { say: `${SKIPPED} Not sent.` };
  }
  const titles = [...task.matchAll(/^- (.+)$/gm)].slice(0, SUBTASKS);
  return { say: titles.map(([, title], index) => `${index + 1}. ${title}`).join('\n') };
}

function research(task: string, results: Result[], patience: number): Move {
  const topic = /^Topic: (.*)$/m.exec(task)?.[1] ?? task;
  const last = results.at(-1);
  if (!last) return { call: 'search', input: { query: topic } };

  if (Array.isArray(last.data)) {
    const hit = last.data.find(({ title }) => title === topic) ?? last.data[0];
    if (!hit) return { say: `${SKIPPED} The search found nothing.` };
    return { call: 'read_file', input: { path: hit.path, offset: hit.offset, length: hit.length } };
  }
  if (last.data) return { call: 'write_draft', input: { text: extract(last.data, task) } };

  const problem = last.errors?.[0]?.message ?? '';
  const failures = results.filter(({ data }) => !data).length;
  if (NO_SUCH_FILE.test(problem) || failures >= patience) return { say: `${SKIPPED} ${problem}` };
  return { call: 'search', input: { query: reword(topic, failures) } };
}

function reword(topic: string, failures: number): string {
  const angle = ANGLES[(failures - 1) % ANGLES.length];
  const qualifier = QUALIFIERS[Math.floor((failures - 1) / ANGLES.length) % QUALIFIERS.length];
  return `${topic} ${qualifier}${angle}`;
}

/** Quotes the sentences that share the most words with the task, in the document's order. */
function extract({ path, text }: { path: string; text: string }, task: string): string {
  const wanted = new Set(keywords(task));
  const best = [...new Set(sentences(text))]
    .map((sentence, place) => ({
      sentence,
      place,
      score: new Set(keywords(sentence).filter((word) => wanted.has(word))).size,
    }))
    .sort((a, b) => b.score - a.score)
    .slice(0, SENTENCES_A_DRAFT)
    .sort((a, b) => a.place - b.place);
  return `> ${best.map(({ sentence }) => sentence).join(' ')}\n\nSource: \`${path}\``;
}
