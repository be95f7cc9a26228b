import type { UIMessage } from 'ai';
import { contentOf, hasResult, isTool, type Part, partsOf } from './parts.ts';

const NOT_APPROVED = 'This call was not run, because it was not approved.';
const INTERRUPTED = 'This call was interrupted. It may or may not have taken effect.';

/** Providers refuse a tool call that has no result. */
export function closeCall(part: Part): Part[] {
  if (!isTool(part) || hasResult(part)) return [part];
  if (part.state === 'input-streaming' || part.providerExecuted) return [];
  const { approval, output: _output, preliminary: _preliminary, ...call } = part;
  const errorText = approval && approval.approved !== true ? NOT_APPROVED : INTERRUPTED;
  return [{ ...call, state: 'output-error', errorText }];
}

/**
 * A client's history, fit for a model. The SDK runs any call that a history marks as approved, and a client can write
 * what it likes there, so no call is left open.
 */
export function cleanHistory(messages: UIMessage[]): UIMessage[] {
  return messages.flatMap((message) => {
    if (message.role !== 'assistant') return message;
    const parts = contentOf(partsOf(message)).flatMap(closeCall);
    return parts.some(({ type }) => type !== 'step-start') ? ({ ...message, parts } as UIMessage) : [];
  });
}
