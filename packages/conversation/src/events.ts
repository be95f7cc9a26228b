import type { EventEnvelope } from '@evenkeel/core';
import type { Fault } from './reply/judge-reply.ts';
import type { Mend } from './request/mend-request.ts';

export type ConversationEvent =
  /** The request was changed before it was sent. */
  | (EventEnvelope<'conversation.mended'> & { mend: Mend['mend'] | 'summarized' | 'not_summarized'; message: string })
  /** A reply was no good. `action` says what came of it. */
  | (EventEnvelope<'conversation.bad_reply'> & {
      fault: Fault['fault'] | 'cut' | 'stalled' | 'full_window';
      action: 'asked_again' | 'failed' | 'handed_on';
      message: string;
    });
