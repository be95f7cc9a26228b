import type { VNode } from 'preact';
import type { SpendLine } from '../../src/account/account.ts';
import { cost, count, counted, duration } from '../../src/account/format.ts';
import { payeeOf } from '../../src/account/spend.ts';
import { VirtualList } from '../kit/virtual-list.tsx';
import type { Choice, Scope } from './choice.tsx';

const ROW_PX = 50;

const scopeOf = ({ name, kind, model }: SpendLine): Scope => ({
  label: name,
  within: () => (call) => call.kind === kind && payeeOf(call).name === name && payeeOf(call).model === model,
});

export function SpendTable({ choice }: { choice: Choice }): VNode | null {
  const { spend, usage, isTimed } = choice.account;
  if (spend.length === 0) return null;
  const unit = usage.usd > 0 ? 'usd' : usage.tokens > 0 ? 'tokens' : 'calls';
  const most = spend.reduce((max, line) => Math.max(max, line[unit]), Number.MIN_VALUE);

  function row(line: SpendLine): VNode {
    const { name, kind, model, calls, tokens, failures, ms } = line;
    const parts = [
      calls > 0 && counted(calls, 'call'),
      failures > 0 && `${count(failures)} failed`,
      tokens > 0 && counted(tokens, 'token'),
      isTimed && ms > 0 && duration(ms),
    ];
    // A store of an earlier release does not say what each call cost, which is not to say that it was free.
    const isCharged = line.usd !== 0 || line.usdUnknown || tokens > 0;
    return (
      <button
        type="button"
        class="finding spend-line"
        disabled={calls === 0}
        onClick={() => choice.setScope(scopeOf(line))}
      >
        <i class="swatch" data-tone={kind === 'model' || kind === 'tool' ? kind : 'step'} />
        <b class="clip">
          {name} {model !== name && <small>{model}</small>}
        </b>
        <span>{isCharged && cost(line)}</span>
        <small class="quote clip">{parts.filter(Boolean).join(' · ')}</small>
        {line[unit] > 0 && <i class="share" style={{ '--share': line[unit] / most }} />}
      </button>
    );
  }

  return (
    <section class="card">
      <div class="toolbar">
        <h2>Spend by tool and model</h2>
        <small>{cost(usage)}</small>
      </div>
      <VirtualList items={spend} rowHeight={ROW_PX} label="Spend by tool and model" class="findings">
        {row}
      </VirtualList>
    </section>
  );
}
