// What a failed MCP call shows about whether the tool ran.
import { type AgentErrorOptions, classify, PermanentError, type Rule, TransientError } from 'evenkeel';
import type { CallResult } from './client.ts';
import type { Settings } from './options.ts';

type Thrown = Partial<Error & CallResult> & { code?: unknown; data?: { resultType?: string }; issues?: unknown };

const URL_ELICITATION_REQUIRED = -32042;

/** The SDKs raise these after the handler has returned, under the code that means "invalid params". */
const BAD_OUTPUT =
  /^(?:Output validation error|Structured content does not match|Failed to validate structured content|Tool \S+ has an output schema but)/;

const CHECK_FIRST =
  'Read the error. The tool may have done part of its work before it failed, so check before you call it again.';

const ONLY_THE_HOST =
  "The call did not run. None of this server's tools will work until the host has reconnected to it, so tell the user.";

/** Carries an `input_required` result, which the caller asked to handle, past the journal. */
export class InputRequired extends Error {
  readonly result: CallResult;

  constructor(result: CallResult) {
    super('The server needs more input.');
    this.result = result;
  }
}

/** True when the server wants something from the user before it does the work. */
export function needsUser(thrown: unknown): boolean {
  if (!(thrown instanceof Error)) return false;
  const { code, data, name } = thrown as Thrown;
  // 1.x does not set the `name` of its UnauthorizedError.
  const unauthorized = [name, thrown.constructor.name].includes('UnauthorizedError');
  return (
    unauthorized ||
    code === URL_ELICITATION_REQUIRED ||
    data?.resultType === 'input_required' ||
    thrown instanceof InputRequired
  );
}

function textOf({ content, message }: Thrown): string {
  return (content?.[0]?.text ?? message ?? '').replace(/^(?:MCP error -\d+: )+/, '');
}

/** Corrects the SDK's errors that would be misread. A bad output becomes a result, to show that the tool did return. */
export function fromSdkError(cause: unknown): CallResult {
  if (!(cause instanceof Error)) throw cause;
  const { code, issues } = cause as Thrown;
  const text = textOf(cause as Thrown);
  if (BAD_OUTPUT.test(text)) return { isError: true, content: [{ type: 'text', text }] };
  if (text === 'Not connected') throw new TransientError(text, { reason: 'network', noEffect: true, cause });
  if (issues || code === 'INVALID_RESULT' || text.startsWith('Invalid tools/call result')) {
    throw new PermanentError('The server did not answer with a tool result.', { reason: 'invalid_output', cause });
  }
  throw cause;
}

/** The server refused the request before it reached a tool, so this is no reason to check the tool's name. */
export function expiredSession(cause: unknown, canRenew: boolean): TransientError {
  const message = canRenew
    ? 'The MCP server ended its session, and then the new one too.'
    : 'The MCP server has ended its session. The host must reconnect the client, or give guardClient a reconnect option.';
  const suggestion = canRenew ? undefined : ONLY_THE_HOST;
  return new TransientError(message, { reason: 'network', noEffect: true, suggestion, cause });
}

/** The SDK's server says these before it calls the handler. With another tool's name, a handler is passing one on. */
function refusedBeforeHandler(text: string, name: string): AgentErrorOptions | undefined {
  if (text.replace(/^Input validation error: /, '').startsWith(`Invalid arguments for tool ${name}:`)) {
    return { reason: 'invalid_input', noEffect: true };
  }
  const isGone = text === `Tool ${name} not found` || text === `Tool ${name} disabled`;
  return isGone ? { reason: 'not_found', noEffect: true } : undefined;
}

/** A handler may fail at its third step in the same words as at its first, so they never prove that it did nothing. */
function refusedByHandler(failure: Thrown, settings: Settings): AgentErrorOptions | undefined {
  const { effect, onRefusal = 'report', once, reconcile, fallback } = settings;
  if (effect !== 'write' || onRefusal === 'trust') return undefined;
  const { reason, noEffect } = classify(failure);
  if (!noEffect) return undefined;
  if (onRefusal === 'doubt' || once || reconcile || fallback) return { reason, noEffect: false };
  return { reason, retryable: false, suggestion: CHECK_FIRST };
}

/** Rules on an `isError` result or a JSON-RPC error. What it passes over is classified by its words, as usual. */
export function failureRule(name: string, settings: Settings): Rule {
  return (thrown) => {
    const failure = thrown as Thrown;
    const { isError, code } = failure;
    if (!isError && !(typeof code === 'number' && code < 0)) return undefined;
    const text = textOf(failure);
    if (BAD_OUTPUT.test(text)) return 'invalid_output';
    return refusedBeforeHandler(text, name) ?? refusedByHandler(failure, settings);
  };
}
