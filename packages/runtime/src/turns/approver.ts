import { CheckpointError } from '@evenkeel/checkpoint';
import type { Outcome } from '@evenkeel/core';
import type { ActiveCall } from '../calls/active-call.ts';
import type { Entry, Session } from '../journal.ts';
import type { ActiveRun } from '../run/active-run.ts';
import { Frame } from '../run/frame.ts';
import type { WriteOptions } from '../writes/write.ts';
import { WriteIdentity } from '../writes/write-identity.ts';

type Refusal = Extract<Outcome, { status: 'failed' }>;

export interface ApprovalRequest {
  tool: string;
  input: unknown;
  /** The framework's id of the call, or the journal's. */
  callId: string;
  /** The tool did not ask. The journal did, because the run has made that write with another input. */
  isChanged?: boolean;
}

/** Puts a call to a person. Resolves to nothing if it may run, and otherwise to what the model should be told. */
export type Approver = (request: ApprovalRequest) => Promise<Refusal | undefined>;

interface Approving {
  approver: Approver;
  /** The run's counter when the current attempt began. */
  since: number;
  /** The writes whose approval was left out, because they had happened already. */
  excused: ReadonlySet<string>;
}

export const approvers: WeakMap<ActiveRun, Approving> = new WeakMap();

/** The approver of the run that the calling code is in, if it is a turn of a chat. */
export function currentApprover(): Approver | undefined {
  const frame = Frame.current();
  return frame && approvers.get(frame.agent.run)?.approver;
}

export class RefusedWrite extends Error {
  readonly outcome: Refusal;

  constructor(outcome: Refusal) {
    super('A person refused this write.');
    this.outcome = outcome;
  }
}

/** In a turn of a chat, a write that may be a repeat is for a person to decide, and does not end the run. */
export function reviewOf(call: ActiveCall): WriteOptions['review'] {
  const turn = approvers.get(call.run);
  if (!turn) return undefined;
  const { session, spec, key } = call;
  return async (error) => {
    if (error && !(error instanceof CheckpointError && error.code === 'replay_mismatch')) throw error;
    const wasExcused = turn.excused.size > 0 && turn.excused.has(new WriteIdentity(spec).what);
    if (!error && !wasExcused && leftOverWrites(session, spec.name, turn.since).length === 0) return;
    const request = { tool: spec.name, input: spec.input, callId: key, isChanged: true };
    const refusal = await new Frame(call.frame, () => call.enter(), { callId: key }).run(() => turn.approver(request));
    if (refusal) throw new RefusedWrite(refusal);
  };
}

/** The writes of a tool that earlier attempts made, and that the attempt which began at `since` has not replayed. */
export function leftOverWrites({ entries, progress }: Session, tool: string, since: number): Entry[] {
  if (since === 0) return [];
  return [...entries.values()].filter((entry) => {
    const { write, name, began, key } = entry;
    if (!write || name !== tool || began > since || progress.hasMade(key)) return false;
    return write.passedOver || !progress.skippedWith(entry);
  });
}
