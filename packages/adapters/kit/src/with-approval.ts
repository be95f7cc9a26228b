import { hash } from 'node:crypto';
import { canonical } from '@evenkeel/core';
import { currentBody, SavedState } from '@evenkeel/runtime';
import { awaitApproval } from './approvals.ts';
import type { FailedOutcome } from './tool-failed-error.ts';

/** What a policy said of one call. A stored format. */
interface Verdict {
  version: 1;
  asks: boolean;
  /** The hash of the input that it let through, since some providers use a call's id again. */
  input?: string;
}

/**
 * Makes `call`, after a person's approval if `needsApproval` says so. After a refusal, it resolves to what the model
 * should be told. A policy may answer otherwise on a resume. That does not undo a refusal, nor ask about a call that has
 * run. Where the framework makes the call later, let `call` resolve to undefined.
 */
export async function withApproval<Result>(
  { tool, callId, input }: { tool: string; callId: string; input: unknown },
  needsApproval: () => boolean | PromiseLike<boolean>,
  call: () => Promise<Result>,
): Promise<Result | FailedOutcome> {
  const state = currentBody() && new SavedState<Verdict>('approval', `${tool}:${callId}`);
  const saved = state?.load();
  // Before the call, which may change its input.
  const passed: Verdict = { version: 1, asks: false, input: hash('sha256', canonical(input), 'base64url') };
  if (saved?.asks || (saved?.input !== passed.input && (await needsApproval()))) {
    state?.saveLater({ version: 1, asks: true });
    return (await awaitApproval(tool, callId, input)) ?? call();
  }
  const result = await call();
  if (result !== undefined) state?.saveLater(passed);
  return result;
}
