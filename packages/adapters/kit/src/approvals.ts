import { markOutcome } from '@evenkeel/core';
import { type BaseRun, currentApprover, runAround, type StoredRuns } from '@evenkeel/runtime';
import type { FailedOutcome } from './tool-failed-error.ts';

/** Something that a `waiting` run needs an answer to. */
export interface PendingApproval {
  /** What to give to `keel.runs.answer`. */
  name: string;
  /** `{ tool, input }` for a tool call, or the value of a LangGraph interrupt. */
  request: unknown;
}

/** Saves what is being asked, for `pendingApprovals`, and waits for the answer. */
export async function waitForAnswer(run: BaseRun, name: string, request: unknown): Promise<unknown> {
  await run.step(name, () => request);
  return run.waitFor(name);
}

/** What a `waiting` run is waiting for. Empty for any other run. */
export async function pendingApprovals(keel: { runs: StoredRuns }, runId: string): Promise<PendingApproval[]> {
  const { waitingFor = [], steps = [] } = (await keel.runs.inspect(runId)) ?? {};
  return waitingFor.map((name) => ({
    name,
    request: steps.findLast((step) => step.kind === 'step' && step.name === name)?.value,
  }));
}

/**
 * Stops the run as `waiting` until a person has decided on a tool call. Resolves to nothing if the answer is `true` or
 * `{ approved: true }`. Any other answer is a refusal, and resolves to what the model should be told.
 */
export async function awaitApproval(tool: string, callId: string, input: unknown): Promise<FailedOutcome | undefined> {
  const approver = currentApprover();
  return approver ? approver({ tool, callId, input }) : askForApproval(`${tool}:${callId}`, tool, input);
}

/** The same, for a wait that has its name. */
export async function askForApproval(name: string, tool: string, input: unknown): Promise<FailedOutcome | undefined> {
  const answer = await waitForAnswer(runAround(tool), name, { tool, input });
  const { approved, reason } = Object(answer) as { approved?: unknown; reason?: unknown };
  if (answer === true || approved === true) return undefined;
  const message = typeof reason === 'string' ? `A person refused this call: ${reason}` : 'A person refused this call.';
  return markOutcome({
    status: 'failed',
    errors: [{ component: tool, kind: 'permanent', reason: 'blocked', message }],
    suggestion: 'It was not run. Do not ask for it again.',
  });
}
