export type { TurnEvent } from './chat/follow-turn.ts';
export { BadChatRequest } from './chat/responses.ts';
export { type Intent, type Reading, Turns } from './chat/turns.ts';
