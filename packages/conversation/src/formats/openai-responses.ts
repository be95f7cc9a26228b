// OpenAI's Responses. The OpenAI Agents SDK has the same items, with other names for a result and its id.
import {
  blocksOf,
  contentWith,
  FRAME,
  type Gatherer,
  IDLE,
  listOf,
  type Part,
  type ReplyFormat,
  type RequestFormat,
  type ResultPart,
  replyOf,
  roleNamed,
  type Wire,
  without,
} from '../format.ts';

const CALL = /^(?:function|custom_tool)_call$/;
const RESULT = /^(?:function|custom_tool)_call_(?:output|result)$/;
const ANSWER = /_(?:output|result|response)$/;

export function itemParts(raw: Wire): Part[] {
  const { type, name, output } = raw;
  const id = raw.call_id ?? raw.callId;
  if (raw.role) return blocksOf(raw.content);
  if (type === 'reasoning') return [{ is: 'thinking', text: '', raw }];
  if (RESULT.test(type)) return [{ is: 'result', id, name, content: output, raw }];
  const args = raw.arguments ?? raw.input ?? raw.action;
  if (CALL.test(type)) return [{ is: 'call', id, name, args, isFreeform: type !== 'function_call', raw }];
  if (/_call$/.test(type)) return [{ is: 'call', id: id ?? raw.id, name: name ?? type, args, byProvider: true, raw }];
  return [{ is: 'other', raw }];
}

/** `idField` names a call's id, and `answer` makes the item of a result that was missing. */
export function itemRequests(idField: string, answer: (result: ResultPart) => Wire): RequestFormat {
  const write = (result: ResultPart): Wire => ({
    ...(result.raw ?? answer(result)),
    [idField]: result.id,
    output: result.content,
  });
  return {
    keys: ['input'],
    owns: (item) => idField in item && (CALL.test(item.type) || RESULT.test(item.type)),
    roleOf: ({ role, type }) => (role ? roleNamed(role) : ANSWER.test(type) ? 'tool' : 'assistant'),
    partsOf: itemParts,
    withParts(item, parts) {
      const [first] = parts;
      if (first?.is === 'result') return write(first);
      if (first?.is === 'call') return { ...item, [idField]: first.id };
      return item.role ? { ...item, content: contentWith(item.content, parts) } : item;
    },
    answering: (results) => results.map(write),
    fromUser: (content) => ({ role: 'user', content }),
    withoutArguments: (item) => ({ ...item, arguments: '{}' }),
    // An item that keeps its id is refused without the reasoning that came with it.
    unsigned(item) {
      if (item.type === 'reasoning' || (item.type === 'item_reference' && /^rs_/.test(item.id))) return undefined;
      return item.id && (item.role === 'assistant' || CALL.test(item.type)) ? without(item, 'id') : item;
    },
    isContinued: ({ previous_response_id: previous, conversation }, items) =>
      Boolean(previous || conversation) || items.some(({ type }) => type === 'item_reference'),
    joinsTurns: true,
    allowsGaps: true,
  };
}

export const responsesRequests: RequestFormat = itemRequests('call_id', ({ answers }) => ({
  type: `${answers?.type ?? 'function_call'}_output`,
}));

const ENDS = ['response.completed', 'response.incomplete'];
const STRUCTURE = /^response\.(?:created|queued|in_progress|content_part\.|reasoning_summary_part\.)|\.done$/;

function gather(): Gatherer {
  let response: Wire = {};
  const items: Wire[] = [];
  let isEnded = false;
  const gatherer: Gatherer = {
    add(event) {
      const { type, item, delta, output_index: index = items.length } = event;
      response = event.response ?? response;
      if (item) items[index] = item;
      if (type === 'error') gatherer.failure = { error: event.error ?? without(event, 'type') };
      if (type === 'response.failed') gatherer.failure = { error: response.error ?? 'The response failed.' };
      isEnded ||= ENDS.includes(type);
      if (isEnded || gatherer.failure) return FRAME;
      if (/keep_?alive|ping|heartbeat/.test(type)) return IDLE;
      const text = typeof delta === 'string' && !type.includes('audio') ? delta : undefined;
      if (CALL.test(item?.type) || /function_call_arguments|custom_tool_call_input/.test(type))
        return { is: 'call', text };
      const isFrame = item ? /^(?:message|reasoning)$/.test(item.type) : STRUCTURE.test(type);
      return isFrame ? FRAME : { is: 'content', text };
    },
    isEnded: () => isEnded,
    // Some backends leave the items out of their last event.
    whole: () => ({
      ...response,
      object: 'response',
      output: response.output?.length ? response.output : listOf(items),
    }),
  };
  return gatherer;
}

export const responsesReplies: ReplyFormat = {
  read: ({ object, output, status, incomplete_details: details }) =>
    object === 'response' && Array.isArray(output)
      ? replyOf(listOf(output).flatMap(itemParts), details?.reason ?? status)
      : undefined,
  opens: ({ type, response }) => /^response\.(?:created|queued|in_progress|failed)$/.test(type) && Boolean(response),
  gather,
};
