// LangChain's message classes. The messages that evenkeel adds are plain objects, which every chat model accepts.
import {
  blocksOf,
  type CallPart,
  FRAME,
  type Gatherer,
  IDLE,
  listOf,
  type Part,
  type ReplyFormat,
  type RequestFormat,
  replyOf,
  roleNamed,
  type Wire,
  without,
} from '../format.ts';

/** Those whose streams are known to say that they have ended. */
const SIGN_OFF = ['openai', 'anthropic', 'google'];

const isMessage = (message: Wire): boolean => Array.isArray(message.lc_namespace) && 'content' in message;
const isThinking = ({ type }: Wire): boolean => /^(?:(?:redacted_)?thinking|reasoning)$/.test(type);
/** A provider's own copy of a call that `tool_calls` also has. */
const isEcho = ({ type }: Wire): boolean => /^(?:tool_use|tool_call(?:_chunk)?|input_json_delta)$/.test(type);
const roleOf: RequestFormat['roleOf'] = ({ role, type }) => roleNamed(role ?? type);
const callOf = (raw: Wire): CallPart => ({ is: 'call', id: raw.id, name: raw.name, args: raw.args, raw });

function blockOf(raw: Wire): Part | undefined {
  if (isThinking(raw)) return { is: 'thinking', text: raw.thinking ?? '', raw };
  return /^(?:server|mcp)_tool_(?:use|call)/.test(raw.type) ? { ...callOf(raw), byProvider: true } : undefined;
}

function contentParts({ content }: Wire): Part[] {
  return blocksOf(content, blockOf).filter(({ raw }) => !raw || !isEcho(raw));
}

/** A call that could not be read goes back only in the provider's own copy, and to OpenAI only if no other does. */
function sentCalls({
  content,
  tool_calls: valid,
  invalid_tool_calls: invalid,
  additional_kwargs: extra,
}: Wire): Wire[] {
  const copies = [...listOf(content).filter(isEcho), ...listOf(valid?.length ? [] : extra?.tool_calls)];
  return [...listOf(valid), ...listOf(invalid).filter(({ id }) => copies.some((copied) => copied.id === id))];
}

function partsOf(message: Wire): Part[] {
  const { tool_call_id: id, name, content, status } = message;
  if (roleOf(message) === 'tool')
    return [{ is: 'result', id, name, content, isError: status === 'error', raw: message }];
  return [...contentParts(message), ...sentCalls(message).map(callOf)];
}

/** The classes keep their fields as plain properties. */
const copy = (message: Wire, change: Wire): Wire =>
  Object.assign(Object.create(Object.getPrototypeOf(message)), message, change);

function answer({ raw, id, name, content }: Wire): Wire {
  return copy(raw ?? { role: 'tool', name }, { tool_call_id: id, content });
}

function withParts(message: Wire, parts: Part[]): Wire {
  if (parts[0]?.is === 'result') return answer(parts[0]);
  const calls = parts.filter((part) => part.is === 'call');
  const renamed = (list: unknown): Wire[] =>
    listOf(list).map((raw) => ({ ...raw, id: calls.find((call) => call.raw === raw)?.id ?? raw.id }));
  const isRenamed = calls.some(({ id, raw }) => id !== raw?.id);
  const kept = (block: Wire): boolean => (isEcho(block) ? !isRenamed : parts.some(({ raw }) => raw === block));
  return copy(message, {
    content: Array.isArray(message.content) ? message.content.filter(kept) : message.content,
    ...(isRenamed && {
      tool_calls: renamed(message.tool_calls),
      invalid_tool_calls: renamed(message.invalid_tool_calls),
    }),
  });
}

export const langchainRequests: RequestFormat = {
  keys: ['messages'],
  owns: isMessage,
  roleOf,
  partsOf,
  withParts,
  answering: (results) => results.map(answer),
  fromUser: (content) => ({ role: 'user', content }),
  withoutArguments(message, calls) {
    const { tool_calls: valid, additional_kwargs: extra = {} } = message;
    return copy(message, {
      tool_calls: [...listOf(valid), ...calls.map(({ id, name }) => ({ type: 'tool_call', id, name, args: {} }))],
      invalid_tool_calls: [],
      additional_kwargs: without(extra, 'tool_calls'),
    });
  },
  unsigned(message) {
    const { content, additional_kwargs: extra = {} } = message;
    if (roleOf(message) !== 'assistant') return message;
    return copy(message, {
      content: Array.isArray(content) ? content.filter((block) => !isThinking(block)) : content,
      additional_kwargs: without(extra, 'reasoning', 'reasoning_content'),
    });
  },
};

function finishOf({ response_metadata: about = {}, additional_kwargs: extra = {} }: Wire): unknown {
  const status = about.status === 'in_progress' ? undefined : about.status;
  const reason = about.finish_reason ?? about.finishReason ?? about.stop_reason ?? extra.stop_reason;
  return reason ?? about.incomplete_details?.reason ?? status;
}

function gather(): Gatherer {
  let complete: Wire | undefined;
  const content: Wire[] = [];
  const calls: Wire[] = [];
  const extra: Wire = {};
  let [provider, finish, isBilled]: [unknown, unknown, boolean] = [undefined, undefined, false];
  return {
    add(chunk) {
      provider ??= chunk.response_metadata?.model_provider;
      finish ??= finishOf(chunk);
      // The adapter ends with the whole message, as some models tell it only the text of their chunks.
      complete = chunk.complete;
      if (!complete) isBilled = chunk.usage_metadata?.output_tokens > 0;
      Object.assign(extra, chunk.additional_kwargs);
      const pieces = listOf(chunk.tool_call_chunks);
      if (pieces.length === 0) calls.push(...listOf(chunk.tool_calls));
      for (const { index, id, name, args } of pieces) {
        const known = calls.findLast((call) => (id ? call.id === id : call.index === index));
        if (known) known.args += args ?? '';
        else calls.push({ index, id, name, args: args ?? '' });
      }
      const parts = contentParts(chunk).filter((part) => !('text' in part) || part.text);
      for (const part of parts) content.push(part.raw ?? { type: 'text', text: chunk.content });
      const thought = chunk.additional_kwargs?.reasoning_content;
      const text = thought || parts.map((part) => ('text' in part ? part.text : '')).join('');
      if (text || parts.length > 0) return { is: 'content', text: text || undefined };
      if (pieces.length > 0 || chunk.tool_calls?.length)
        return { is: 'call', text: pieces.map(({ args }) => args ?? '').join('') };
      return finish ? FRAME : IDLE;
    },
    isEnded: () => Boolean(finish) || (isBilled && provider === 'openai'),
    mayEndSilently: () => !SIGN_OFF.includes(provider as string),
    whole: () => ({
      ...(complete ?? { lc_namespace: [], type: 'ai', content, tool_call_chunks: calls, additional_kwargs: extra }),
      response_metadata: { finish_reason: finish },
    }),
  };
}

export const langchainReplies: ReplyFormat = {
  read(message) {
    if (!isMessage(message) || message.type !== 'ai') return undefined;
    const { tool_call_chunks: written, additional_kwargs: extra = {} } = message;
    // A streamed message completes half a call's arguments by guessing, so they are read as the model wrote them.
    const calls = written?.length ? written : [message.tool_calls, message.invalid_tool_calls].flat();
    const parts = [...contentParts(message), ...listOf(calls).map(callOf)];
    if (extra.refusal || extra.audio) parts.push({ is: 'other' });
    for (const raw of listOf(extra.tool_outputs)) parts.push({ ...callOf(raw), name: raw.type, byProvider: true });
    return replyOf(parts, finishOf(message));
  },
  opens: (chunk) => isMessage(chunk) && chunk.type === 'ai' && Array.isArray(chunk.tool_call_chunks),
  gather,
  reports: ['unknown_tool'],
};
