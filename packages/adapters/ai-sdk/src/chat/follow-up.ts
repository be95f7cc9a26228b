// A reply can end with calls that are the client's to answer: its own tools, and approvals that the SDK asked for. The
// client then posts the whole reply back. Only its answers to those calls are believed.
import type { UIMessage } from 'ai';
import { closeCall } from './history.ts';
import { type Chunk, contentOf, hasResult, isCutShort, isTool, type Part, partsOf } from './parts.ts';

type Answer =
  | { approval: { approved: boolean; reason?: string } }
  | { state: 'output-available'; output: unknown }
  | { state: 'output-error'; errorText: string };

/** By the id of each call. It is empty when the client only asks the model to go on. */
export type FollowUp = [callId: string, answer: Answer][];

const toDecision = ({ approved, reason }: NonNullable<Part['approval']>): { approved: boolean; reason?: string } => ({
  approved: approved === true,
  ...(typeof reason === 'string' && { reason }),
});

/** The client's decisions, by the id of each approval. */
export function approvalsIn(reply: UIMessage, given: Record<string, unknown>): Record<string, unknown> {
  const answered = partsOf(reply).flatMap(({ state, approval }) =>
    state === 'approval-responded' && approval ? [[approval.id, toDecision(approval)]] : [],
  );
  const inBody = Object.entries(given).map(([id, approved]) => [id, { approved: approved === true }]);
  return Object.fromEntries([...answered, ...inBody]);
}

/** What the client's copy adds to a finished reply. Undefined if it is behind, as a repeated request is. */
export function followUpIn(reply: UIMessage, chunks: Chunk[]): FollowUp | undefined {
  const parts = contentOf(partsOf(reply));
  const steps = chunks.filter(({ type }) => type === 'start-step');
  if (isCutShort(parts) || parts.filter(({ type }) => type === 'step-start').length !== steps.length) return undefined;

  const latest = new Map(chunks.flatMap((chunk) => (chunk.toolCallId ? [[chunk.toolCallId, chunk] as const] : [])));
  const followUp: FollowUp = [];
  for (const [id, part] of new Map(parts.filter(isTool).map((one) => [one.toolCallId as string, one]))) {
    const { type, providerExecuted } = latest.get(id) ?? {};
    if (type === 'tool-approval-request' && part.state === 'approval-responded')
      followUp.push([id, { approval: toDecision(Object(part.approval)) }]);
    else if (type === 'tool-input-available' && !providerExecuted && hasResult(part))
      followUp.push([id, resultOf(part)]);
    else if (type?.startsWith('tool-output-') && !hasResult(part)) return undefined;
  }
  return followUp;
}

const resultOf = ({ state, output = null, errorText = '' }: Part): Answer =>
  state === 'output-available' ? { state, output } : { state: 'output-error', errorText: String(errorText) };

/** The server's copy of a reply, with the client's answers in it. */
export function withFollowUp(reply: UIMessage, followUp: FollowUp): UIMessage {
  const answers = new Map(followUp);
  const parts = partsOf(reply).flatMap((part): Part[] => {
    const answer = !hasResult(part) && answers.get(part.toolCallId as string);
    if (!answer) return closeCall(part);
    if (!('approval' in answer)) return [{ ...part, ...answer }];
    return [{ ...part, state: 'approval-responded', approval: { ...part.approval, ...answer.approval } }];
  });
  return { ...reply, parts } as UIMessage;
}

/** The same answers as chunks, for a client that joins later. `providerExecuted: false` marks a result as the client's. */
export function toChunks(reply: UIMessage, followUp: FollowUp): Chunk[] {
  return followUp.map(([toolCallId, answer]) => {
    if ('approval' in answer) {
      const asked = partsOf(reply).findLast((part) => part.toolCallId === toolCallId);
      return { type: 'tool-approval-response', approvalId: asked?.approval?.id, ...answer.approval };
    }
    const { state, ...result } = answer;
    return { type: `tool-${state}`, toolCallId, ...result, providerExecuted: false };
  });
}
