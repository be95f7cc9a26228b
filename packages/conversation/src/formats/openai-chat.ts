// OpenAI's Chat Completions, which most other providers also speak.
import {
  blocksOf,
  type CallPart,
  contentWith,
  FRAME,
  type Gatherer,
  IDLE,
  isWire,
  listOf,
  type Part,
  type Progress,
  type ReplyFormat,
  type RequestFormat,
  replyOf,
  roleNamed,
  type Wire,
  without,
} from '../format.ts';

const THINKING = ['reasoning_content', 'reasoning', 'reasoning_details', 'thinking_blocks'];

function callOf(raw: Wire): CallPart {
  const { name, toolName, arguments: args, input, args: parsed } = raw.function ?? raw.custom ?? raw;
  return {
    is: 'call',
    id: raw.id,
    name: name ?? toolName,
    args: args ?? input ?? parsed,
    isFreeform: !!raw.custom,
    raw,
  };
}

function partsOf(message: Wire): Part[] {
  const { role, content, tool_call_id: id, name } = message;
  if (roleNamed(role) === 'tool') return [{ is: 'result', id, name, content, raw: message }];
  const others: Part[] = message.refusal || message.audio || message.images?.length ? [{ is: 'other' }] : [];
  return [...blocksOf(content), ...others, ...listOf([message.tool_calls, message.function_call].flat()).map(callOf)];
}

const answer = ({ raw, id, content }: Wire): Wire => ({ ...raw, role: 'tool', tool_call_id: id, content });

const emptied = (call: Wire): Wire => ({ ...call, function: { ...call.function, arguments: '{}' } });

export const chatRequests: RequestFormat = {
  keys: ['messages'],
  owns: (message) => Boolean(message.tool_calls?.length || message.tool_call_id || message.function_call),
  roleOf: ({ role }) => roleNamed(role),
  partsOf,
  withParts(message, parts) {
    const [first] = parts;
    if (first?.is === 'result') return first.id ? answer(first) : { ...message, content: first.content };
    const calls = parts.flatMap((part) => (part.is === 'call' ? [{ ...part.raw, id: part.id }] : []));
    const blocks = parts.filter(({ is, raw }) => is !== 'call' && raw);
    const content = contentWith(message.content, blocks);
    return { ...message, content, ...(message.tool_calls?.length && { tool_calls: calls }) };
  },
  answering: (results) => results.map(answer),
  fromUser: (content) => ({ role: 'user', content }),
  withoutArguments: (message, calls) => ({
    ...message,
    tool_calls: message.tool_calls?.map((raw: Wire) => (calls.some((call) => call.raw === raw) ? emptied(raw) : raw)),
  }),
  unsigned: (message) => (THINKING.some((name) => message[name]) ? without(message, ...THINKING) : message),
};

function addDelta(message: Wire, delta: Wire): Progress {
  const { content, refusal, tool_calls: calls, function_call: oldCall } = delta;
  const thought = delta.reasoning_content ?? delta.reasoning;
  if (typeof content === 'string' && content) message.content = (message.content ?? '') + content;
  if (refusal) message.refusal = (message.refusal ?? '') + refusal;
  let args = '';
  for (const { index, id, function: called, custom } of listOf(calls)) {
    message.tool_calls ??= [];
    // Some providers number no call, or give each the number 0.
    const known = message.tool_calls.findLast((one: Wire) => (id ? one.id === id : one.index === index));
    const fresh = custom ? { type: 'custom', custom: {} } : { type: 'function', function: { name: '', arguments: '' } };
    const call = known ?? { index, id, ...fresh };
    if (!known) message.tool_calls.push(call);
    const [into, field] = call.custom ? [call.custom, 'input'] : [call.function, 'arguments'];
    const { name, [field]: piece = '' } = custom ?? called ?? {};
    if (name && name !== into.name) into.name = (into.name ?? '') + name;
    into[field] = (into[field] ?? '') + (piece ?? '');
    args += piece ?? '';
  }
  if (oldCall) {
    const { name = oldCall.name, arguments: before = '' } = message.function_call ?? {};
    message.function_call = { name, arguments: before + (oldCall.arguments ?? '') };
  }
  const text = [content, thought, refusal].find((one) => typeof one === 'string' && one !== '');
  if (text) return { is: 'content', text };
  if (calls?.length || oldCall) return { is: 'call', text: args };
  if (delta.audio || delta.images?.length || Array.isArray(content)) message.audio ??= delta.audio ?? {};
  else if (!delta.reasoning_details?.length) return delta.role ? FRAME : IDLE;
  return { is: 'content' };
}

function gather(): Gatherer {
  const head: Wire = {};
  const choices: Wire[] = [];
  let isBilled = false;
  let hasRole = false;
  return {
    add(chunk) {
      Object.assign(head, without(chunk, 'choices', 'usage'), chunk.usage && { usage: chunk.usage });
      // The SDK hides `[DONE]`, so for a provider that names no finish reason, the usage is the only sign of an end.
      isBilled = Boolean(chunk.usage) && !chunk.choices?.length;
      let progress = isBilled ? FRAME : IDLE;
      for (const { index = 0, delta, finish_reason: reason } of listOf(chunk.choices)) {
        choices[index] ??= { index, finish_reason: null, message: { role: 'assistant', content: null } };
        hasRole ||= Boolean(delta?.role);
        const added = addDelta(choices[index].message, delta ?? {});
        if (added !== IDLE) progress = added;
        // A spoken reply ends with the time at which its audio expires.
        const finish = reason || (delta?.audio?.expires_at && 'stop');
        if (finish) choices[index].finish_reason = finish;
        if (finish && progress === IDLE) progress = FRAME;
      }
      return progress;
    },
    isEnded: () => choices.length > 0 && choices.every(({ finish_reason: reason }) => reason || isBilled),
    // A caller that passes on only the chunks with text has dropped the first, which names the role, and the last.
    mayEndSilently: (mayBeFiltered) => mayBeFiltered && !hasRole && choices.length > 0,
    whole: () => ({
      ...head,
      object: 'chat.completion',
      choices: choices.map(({ message, ...choice }) => {
        const calls = message.tool_calls?.map((call: Wire) => without(call, 'index'));
        return { ...choice, message: { ...message, ...(calls && { tool_calls: calls }) } };
      }),
    }),
  };
}

export const chatReplies: ReplyFormat = {
  read({ choices, object }) {
    if (object === 'chat.completion' && !choices?.length) return replyOf([], undefined);
    const all = listOf(choices).filter(({ message }) => isWire(message));
    // Of several answers, the caller picks one.
    if (all.length !== 1) return undefined;
    const { message, finish_reason: reason, finishReason } = all[0] as Wire;
    // Mistral's SDK spells the same fields in camel case.
    return replyOf(partsOf({ tool_calls: message.toolCalls, ...message, role: 'assistant' }), reason ?? finishReason);
  },
  opens: ({ object, choices, prompt_filter_results: azureFilter }) =>
    Array.isArray(choices) &&
    (object === 'chat.completion.chunk' || !!azureFilter || (!!choices[0]?.delta && 'finish_reason' in choices[0])),
  gather,
};
