import { hash } from 'node:crypto';
import { canonical, redactValue } from '@evenkeel/core';
import type { ApprovalRequest, Approver, HeldTurn } from '@evenkeel/runtime';
import { askForApproval } from '../approvals.ts';
import type { LiveTurn } from './live-turn.ts';

type MayApprove = (call: { tool: string; input: unknown }) => boolean | Promise<boolean>;

/** Decides which calls of one pass through a turn's body go to a person, and notes those that the chat may answer. */
export function turnApprover(live: LiveTurn, held: HeldTurn, mayApprove: MayApprove): Approver {
  const { attempt, life } = live;
  const asked = new Map<string, number>();
  const approved: string[] = [];
  const replayed = new Set<string>();

  /** No answer can serve another call, not even from a provider that gives every call the same id. */
  const nameFor = ({ tool, callId }: ApprovalRequest, what: string): string => {
    const base = hash('sha256', canonical([attempt.id, callId, what]), 'base64url').slice(0, 16);
    asked.set(base, (asked.get(base) ?? 0) + 1);
    return `${tool}:${base}-${asked.get(base)}`;
  };

  return async (request) => {
    const { tool, input, callId, isChanged } = request;
    const what = canonical([tool, input]);
    const earlier = held.writesUpTo(attempt.since, tool, input).filter(({ key }) => !replayed.has(key));
    const same = !isChanged && earlier.find(({ isSame }) => isSame);
    // It will replay, so there is nothing to approve.
    if (same) return void replayed.add(same.key);
    // The person has just approved it, and was told then that it is a repeat.
    if (isChanged && approved.includes(what)) return void approved.splice(approved.indexOf(what), 1);

    const id = nameFor(request, what);
    const isRepeat = isChanged || earlier.length > 0;
    if (await mayApprove({ tool, input }))
      life.approvals.push({ id, tool, input: redactValue(input), isRepeat, ...(!isChanged && { callId }) });
    const refusal = await askForApproval(id, tool, input);
    if (!refusal && !isChanged && isRepeat) approved.push(what);
    return refusal;
  };
}
