import { AbstractChat, DefaultChatTransport } from 'ai';

export const API = 'http://127.0.0.1/api/chat';

/** The class behind `useChat`, without React. */
class Chat extends AbstractChat {}

/** A `fetch` that calls a route. Aborting it cancels the response's body, as a closed connection does. */
export function fetchFrom(route, user = 'ann') {
  return async (url, { signal, headers, ...init } = {}) => {
    const request = new Request(url, { ...init, signal, headers: { 'x-user': user, ...headers } });
    const response = await route[request.method](request);
    return new Response(response.body?.pipeThrough(new TransformStream(), { signal }), response);
  };
}

export function chatClient(fetch, { messages = [], api = API, ...options } = {}) {
  const show = (list) => Object.assign(state, { messages: list });
  const state = {
    status: 'ready',
    messages: structuredClone(messages),
    pushMessage: (message) => show([...state.messages, structuredClone(message)]),
    popMessage: () => show(state.messages.slice(0, -1)),
    replaceMessage: (index, message) => show(state.messages.with(index, structuredClone(message))),
    snapshot: (value) => structuredClone(value),
  };
  const posts = [];
  const recording = (url, init) => {
    if (init.method === 'POST') posts.push(init);
    return fetch(url, init);
  };
  const transport = new DefaultChatTransport({ api, fetch: recording });
  return Object.assign(new Chat({ id: 'c1', state, transport, ...options }), { posts });
}

/** What the latest message shows, a string for each part. */
export function shown(chat) {
  return chat.lastMessage.parts.flatMap((part) => {
    if (part.type === 'text') return part.text;
    if (part.type === 'data-notice')
      return part.data.message ? `(${part.data.reason ?? part.data.why ?? part.data.type})` : [];
    return part.type.startsWith('tool-') ? `${part.type.slice(5)}: ${part.state}` : [];
  });
}

export const noticeOf = (chat) => chat.lastMessage.parts.findLast(({ type }) => type === 'data-notice').data;

/** Answers the approvals that the latest message asks for, in the way that the installed SDK has. */
export async function decide(chat, approved) {
  if (!chat.addToolApprovalResponse) {
    const answers = Object.fromEntries(noticeOf(chat).approvals.map(({ id }) => [id, approved]));
    return chat.sendMessage(undefined, { body: { answers } });
  }
  for (const { state, approval } of chat.lastMessage.parts)
    if (state === 'approval-requested') await chat.addToolApprovalResponse({ id: approval.id, approved });
  await chat.sendMessage();
}
