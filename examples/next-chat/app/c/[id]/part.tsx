import { type ChatAddToolApproveResponseFunction, isStaticToolUIPart } from 'ai';
import type { ReactNode } from 'react';
import type { ShopMessage } from '@/lib/shop';

interface Props {
  part: ShopMessage['parts'][number];
  /** Only the latest reply can be answered. */
  answer: ChatAddToolApproveResponseFunction | undefined;
}

const STATES: Record<string, string> = { 'output-available': 'Done', 'output-denied': 'Declined' };

export function Part({ part, answer }: Props): ReactNode {
  if (part.type === 'text') return <p className="text">{part.text}</p>;
  if (part.type === 'data-notice') {
    const notice = part.data;
    // An approval shows on its tool's card.
    if (notice.type === 'resumed' || (notice.type === 'stopped' && notice.approvals.length > 0)) return null;
    return <p className={`notice ${notice.type}`}>{notice.message}</p>;
  }
  if (!isStaticToolUIPart(part) || part.state === 'input-streaming') return null;

  const title =
    part.type === 'tool-refund'
      ? `Refund $${part.input?.usd} for order ${part.input?.order}`
      : `Look up order ${part.input?.order}`;
  if (part.state !== 'approval-requested' || !answer) {
    const state = part.errorText ?? STATES[part.state] ?? (answer ? '…' : 'Not finished');
    return (
      <p className={`tool ${part.state}`}>
        {title} <span>{state}</span>
      </p>
    );
  }
  const { id, requestReason } = part.approval;
  return (
    <div className="approval">
      <strong>{title}</strong>
      <p>{requestReason}</p>
      <button type="button" className="primary" onClick={() => answer({ id, approved: true })}>
        Approve
      </button>
      <button type="button" onClick={() => answer({ id, approved: false })}>
        Decline
      </button>
    </div>
  );
}
