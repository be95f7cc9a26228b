import type { VNode } from 'preact';
import type { Account } from '../../src/account/account.ts';
import { cost, count, dollars, duration } from '../../src/account/format.ts';
import './figures.css';

const NEARLY_SPENT = 0.8;

interface FigureProps {
  label: string;
  used: number;
  limit?: number;
  show?: (value: number) => string;
  text?: string;
}

function Figure({ label, used, limit, show = count, text = show(used) }: FigureProps): VNode {
  const share = limit ? used / limit : 0;
  const tone = share >= 1 ? 'failed' : share >= NEARLY_SPENT ? 'retried' : 'busy';
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        <b>{text}</b> {limit ? <small>of {show(limit)}</small> : null}
        {limit ? <i class="share" data-tone={tone} style={{ '--share': Math.min(share, 1) }} /> : null}
      </dd>
    </div>
  );
}

export function Figures({ account }: { account: Account }): VNode {
  const { usage, limits, isTimed, end, failures, status } = account;
  return (
    <dl class="card figures">
      <Figure label="Spend" used={usage.usd} limit={limits.usd} show={dollars} text={cost(usage)} />
      <Figure label="Tokens" used={usage.tokens} limit={limits.tokens} />
      <Figure label="Calls" used={usage.calls} limit={limits.calls} />
      {isTimed && <Figure label="Active time" used={end.ms} limit={limits.timeMs} show={duration} />}
      {status !== 'logged' && <Figure label="Retries" used={usage.retries} />}
      <Figure label="Failures" used={failures} />
    </dl>
  );
}
