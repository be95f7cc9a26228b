import type { VNode } from 'preact';
import type { Call } from '../../src/account/account.ts';
import { cost, duration } from '../../src/account/format.ts';
import { VirtualList } from '../kit/virtual-list.tsx';
import { badgesOf, lookOf, statusOf, toneOf } from './call-looks.ts';
import { CallLink, type Choice } from './choice.tsx';
import './call-list.css';

const ROW_PX = 32;
/** More than a row has room for. */
const GIST_CHARS = 300;

const gistOf = ({ errors, input, value }: Call): string =>
  (errors?.[0] ? `${errors[0].name}: ${errors[0].message}` : (input ?? (value === undefined ? '' : `→ ${value}`)))
    .slice(0, GIST_CHARS)
    .toWellFormed();

function CallRow({ choice, index }: { choice: Choice; index: number }): VNode {
  const { calls, isTimed } = choice.account;
  const call = calls[index] as Call;
  const { agent, name, usage, at, start, end } = call;
  return (
    <CallLink choice={choice} index={index} class="call-row" tabIndex={-1}>
      <small>#{index}</small>
      <span class="name">
        <i class="swatch" data-tone={lookOf(call)} />
        <span class="clip">
          {agent && <small>{agent}/</small>}
          {name}
        </span>
      </span>
      <span class="status clip" data-tone={call.status === 'ok' ? 'over' : toneOf(call)}>
        {statusOf(call)}
        {badgesOf(call).map((badge) => (
          <small key={badge} class="badge">
            {badge}
          </small>
        ))}
      </span>
      <small class="gist clip">{gistOf(call)}</small>
      <small class="amount">{isTimed && at !== undefined && duration(end.ms - start.ms)}</small>
      <small class="amount clip">{usage && cost(usage)}</small>
    </CallLink>
  );
}

/** The calls that were searched for, in the order in which they began. */
export function CallList({ choice, found }: { choice: Choice; found: number[] }): VNode {
  if (found.length === 0) return <p class="empty">No call matches.</p>;
  return (
    <div data-steps>
      <VirtualList
        items={found}
        rowHeight={ROW_PX}
        label="Calls"
        class="call-list"
        reveal={found.indexOf(choice.chosen ?? -1)}
        isFocusable
      >
        {(index) => <CallRow choice={choice} index={index} />}
      </VirtualList>
    </div>
  );
}
