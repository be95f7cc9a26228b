import { hash } from 'node:crypto';
import { canonical, redactValue } from '@evenkeel/core';
import type { Approver, HeldTurn } from '@evenkeel/runtime';
import { askForApproval } from '../approvals.ts';
import type { LiveTurn } from './live-turn.ts';

type MayApprove = (call: { tool: string; input: unknown }) => boolean | Promise<boolean>;

/**
 * Decides which of a turn's calls go to a person, and notes those that the chat may answer. It gives a new approver for
 * each pass through the turn's body.
 */
export function turnApprovers({ attempt, life }: LiveTurn, held: HeldTurn, mayApprove: MayApprove): () => Approver {
  /** The earlier attempt's write that each call replays, in which there is nothing to approve. */
  const replaying = new Map<string, string>();
  const checks = new Set<Promise<unknown>>();

  /** The first call to ask stops the run, so each waits for the checks of those beside it, and all are asked at once. */
  async function together(check: boolean | Promise<boolean>): Promise<boolean> {
    const mine = Promise.resolve(check).finally(() => checks.delete(mine));
    checks.add(mine);
    while (checks.size > 0) await Promise.allSettled(checks);
    return mine;
  }

  return () => {
    const counts = new Map<string, number>();
    const approvedRepeats: string[] = [];
    life.approvals = [];

    return async ({ tool, input, callId, isChanged }) => {
      const what = canonical([tool, input]);
      // The person has just approved it, and was told then that it is a repeat.
      if (isChanged && approvedRepeats.includes(what))
        return void approvedRepeats.splice(approvedRepeats.indexOf(what), 1);

      // No answer can serve another call, not even from a provider that gives every call the same id.
      const digest = hash('sha256', canonical([attempt.id, callId, what]), 'base64url').slice(0, 16);
      counts.set(digest, (counts.get(digest) ?? 0) + 1);
      const id = `${tool}:${digest}-${counts.get(digest)}`;

      const taken = new Set(replaying.values());
      const earlier = held.leftOver(attempt.since, tool, input).filter(({ key }) => !taken.has(key));
      const same = !isChanged && !replaying.has(id) && earlier.find(({ isSame }) => isSame);
      if (same) replaying.set(id, same.key);
      if (replaying.has(id)) return undefined;
      // A resume must come to the same answer again, though the write has happened by then.
      if (!isChanged && !held.hasAsked(id) && (await together(held.excuse(tool, input)))) return undefined;

      const isRepeat = isChanged || earlier.length > 0;
      if (await together(mayApprove({ tool, input })))
        life.approvals.push({ id, tool, input: redactValue(input), isRepeat, ...(!isChanged && { callId }) });
      const refusal = await askForApproval(id, tool, input);
      if (!refusal && !isChanged && isRepeat) approvedRepeats.push(what);
      return refusal;
    };
  };
}
