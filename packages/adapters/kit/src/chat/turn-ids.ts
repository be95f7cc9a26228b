import { BadChatRequest } from './responses.ts';

/** Names a chat. */
export interface ChatKey {
  /** Who is signed in. Take it from your server's session, never from the request's body or URL. */
  user: string;
  /** The chat's id. It needs to be unique only for that user. */
  chat: string;
}

/** Names a turn: a user's message, and every attempt at answering it. */
export interface TurnKey extends ChatKey {
  /** The message's id. It needs to be unique only in that chat. */
  message: string;
}

const MAX_ID_CHARS = 256;

/** No part can hold a slash once it is encoded, so different parts never give the same id. */
function join(parts: Record<string, unknown>): string {
  const encoded = Object.entries(parts).map(([name, id]) => {
    if (typeof id === 'string' && id !== '' && id.length <= MAX_ID_CHARS && id.isWellFormed())
      return encodeURIComponent(id);
    throw new BadChatRequest(400, `The ${name} id must be a string of 1 to ${MAX_ID_CHARS} characters.`);
  });
  return ['chat', ...encoded].join('/');
}

export const threadOf = ({ user, chat }: ChatKey): string => join({ user, chat });
export const runIdOf = ({ user, chat, message }: TurnKey): string => join({ user, chat, message });
