import type { VNode } from 'preact';
import type { Finding } from '../../src/account/account.ts';
import { count, duration } from '../../src/account/format.ts';
import { VirtualList } from '../kit/virtual-list.tsx';
import type { Choice, Scope } from './choice.tsx';
import './findings.css';

const ROW_PX = 50;
const TONES: Record<Finding['kind'], string> = {
  failure: 'failed',
  loop: 'loop',
  degraded: 'paused',
  breaker: 'paused',
  warning: 'retried',
  wait: 'retried',
  mend: 'tool',
};

const isHandled = ({ kind }: Finding): boolean => kind === 'wait' || kind === 'mend';

const scopeOf = ({ title }: Finding): Scope => ({
  label: title,
  within({ findings }) {
    const calls = new Set(findings.find((finding) => finding.title === title)?.calls);
    return (_call, index) => calls.has(index);
  },
});

function FindingRow({ choice, finding }: { choice: Choice; finding: Finding }): VNode {
  const { kind, title, text, count: times, calls, ms } = finding;
  function onClick(): void {
    choice.setScope(calls.length > 1 ? scopeOf(finding) : undefined);
    choice.choose(calls[0]);
  }
  const amounts = [
    times > 1 ? `×${count(times)}` : calls[0] !== undefined && `#${calls[0]}`,
    ms && duration(Math.round(ms)),
  ];
  return (
    <button
      type="button"
      class="finding"
      title={text ? `${title}\n${text}` : title}
      disabled={calls.length === 0}
      onClick={onClick}
    >
      <i class="swatch" data-tone={TONES[kind]} />
      <b class="clip">{title}</b>
      <small>{amounts.filter(Boolean).join(' · ')}</small>
      <small class="quote clip">{text}</small>
    </button>
  );
}

function FindingList({ choice, label, findings }: { choice: Choice; label: string; findings: Finding[] }): VNode {
  return (
    <VirtualList items={findings} rowHeight={ROW_PX} label={label} class="findings">
      {(finding) => <FindingRow choice={choice} finding={finding} />}
    </VirtualList>
  );
}

/** What went wrong, and what evenkeel waited for or put right. */
export function Findings({ choice }: { choice: Choice }): VNode {
  const { findings, tone, why } = choice.account;
  const [handled, troubles] = [findings.filter(isHandled), findings.filter((finding) => !isHandled(finding))];
  const calm = tone === 'failed' ? why : `No call has failed${tone === 'busy' ? ' so far' : ''}.`;
  return (
    <>
      <section class="card">
        <div class="toolbar">
          <h2>What went wrong</h2>
          {troubles.length > 1 && <small>{count(troubles.length)} kinds</small>}
        </div>
        {troubles.length > 0 ? (
          <FindingList choice={choice} label="What went wrong" findings={troubles} />
        ) : (
          <p class="empty">{calm}</p>
        )}
      </section>
      {handled.length > 0 && (
        <section class="card">
          <div class="toolbar">
            <h2>Waits and mends</h2>
          </div>
          <FindingList choice={choice} label="Waits and mends" findings={handled} />
        </section>
      )}
    </>
  );
}
