import { AgentError, type ErrorReason, type StopReason, type Wait } from '@evenkeel/core';
import { toUserMessage } from '@evenkeel/errors';

/** A tool call that the chat's user is asked to approve. */
export interface ChatApproval {
  /** What to answer. It stands for this one call, with this input. */
  id: string;
  tool: string;
  /** Without secrets. */
  input: unknown;
  /** The framework's id of the call, where it is known. */
  callId?: string;
  /** An earlier attempt at this turn has already made a write with this tool. */
  isRepeat: boolean;
  /** A line to show beside the buttons. */
  message: string;
}

/** What a chat's user should know about a reply. `message` is a line to show, and holds no error's own text. */
export type ChatNotice = {
  message: string;
} /** A call is held back: in a `queue` for a rate limit, or for the end of an `outage`. */ & (
  | { type: 'waiting'; why: Wait['why'] }
  /** The wait or the stop before it is over. Its `message` is empty. */
  | { type: 'resumed' }
  /** The reply was cut off, and starts again. */
  | { type: 'restarted' }
  /** The reply has ended unfinished. `approvals` is empty unless the reason is `waiting`. */
  | { type: 'stopped'; reason: StopReason | 'failed'; approvals: ChatApproval[] }
);

const LINES = {
  queue: 'The service is busy. Your message is waiting for its turn.',
  outage: 'A service is not answering. Your message will go through when it is back.',
  restarted: 'The answer was cut off, so it was started again.',
  approval: 'This needs your approval.',
  repeat: 'Something like this was already done for this message. Approve it only if you want both.',
  held: 'Not run, because another step needs approval first.',
  declined: 'This was declined.',
  waiting: 'This is waiting for approval.',
  loop: 'This was stopped because it was not making progress.',
  budget: 'This reached its limit before it could finish.',
  unavailable: 'The assistant is unavailable right now. Please try again shortly.',
  in_doubt: 'An action may or may not have gone through. It will not be tried again until someone has checked.',
  fatal: 'Something went wrong, and this could not be completed.',
  cancelled: 'This was stopped.',
};

/** Your own wording or translation, by the name of a notice, a stop's reason or an error's reason. */
export type ChatLines = Partial<Record<keyof typeof LINES | ErrorReason, string>>;

export function lineFor(name: keyof ChatLines, own: ChatLines = {}): string {
  if (Object.hasOwn(LINES, name)) return own[name] ?? LINES[name as keyof typeof LINES];
  return toUserMessage(new AgentError(name, { reason: name as ErrorReason }), own);
}
