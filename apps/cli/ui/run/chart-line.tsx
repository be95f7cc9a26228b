import type { VNode } from 'preact';
import type { Call, Period } from '../../src/account/account.ts';
import { count, duration } from '../../src/account/format.ts';
import { lookOf, nameOf } from './call-looks.ts';
import { type Choice, isPlainClick } from './choice.tsx';
import { type Bar, barsOf, inView, type Line, MIN_BAR_PX, nearest, type View, xOf } from './layout.ts';

/** A narrower bar has no room to show its waits and attempts, and takes one colour for them. */
const DETAILED_PX = 16;
const LABELLED_PX = 52;

interface Props {
  choice: Choice;
  line: Line;
  view: View;
  /** Whether each call is among those that were searched for. Undefined when all are. */
  isFound: Uint8Array | undefined;
}

export function spanOf(view: View, { start, end }: Period, origin = 0): { left: string; width: string } {
  const left = xOf(view, start);
  return { left: `${left - origin}px`, width: `${Math.max(xOf(view, end) - left, MIN_BAR_PX)}px` };
}

function CallBar({ choice, bar, view, line }: Omit<Props, 'isFound'> & { bar: Bar }): VNode {
  const { calls } = choice.account;
  const { left, right, first, count: crowd } = bar;
  const call = calls[first] as Call;
  const isDetailed = crowd === 1 && right - left >= DETAILED_PX && bar.look !== 'unfound';
  const look = isDetailed && bar.look === 'retried' ? lookOf({ ...call, attempts: undefined }) : bar.look;

  const isLabelled =
    isDetailed && right - left >= LABELLED_PX && call.at !== undefined && !call.waits && !call.attempts;

  function onClick(event: MouseEvent): void {
    if (!isPlainClick(event)) return;
    // A crowd of failures has the calls that went well between them.
    const alike = { ...line, calls: line.calls.filter((index) => lookOf(calls[index] as Call) === lookOf(call)) };
    choice.choose(crowd === 1 ? first : nearest(alike, calls, view.axis, (left + event.offsetX) / view.pxPerUnit));
  }

  const title = crowd === 1 ? nameOf(call, first) : `${count(crowd)} calls of ${call.name}, from #${first}`;
  return (
    <a
      class="bar"
      href={choice.hrefOf(first)}
      tabIndex={-1}
      title={title}
      data-tone={look}
      data-again={(crowd === 1 && call.again !== undefined) || undefined}
      data-replayed={call.replays ? true : undefined}
      style={{ left: `${left}px`, width: `${right - left - Number(isDetailed)}px` }}
      onClick={onClick}
    >
      {isLabelled && duration(call.end.ms - call.start.ms)}
      {isDetailed &&
        inView(call.waits ?? [], view).map((wait, n) => (
          <i key={`w${n}`} class="wait" style={spanOf(view, wait, left)} />
        ))}
      {isDetailed &&
        call.status !== 'failed' &&
        inView(call.attempts?.filter(({ error }) => error) ?? [], view).map((attempt, n) => (
          <i key={`a${n}`} class="attempt" style={spanOf(view, attempt, left)} />
        ))}
    </a>
  );
}

export function ChartLine({ choice, line, view, isFound }: Props): VNode {
  const { calls, breakers } = choice.account;
  const { agent, name, count: inRow } = line;
  const label = name ?? (agent || 'main agent');
  const bars = barsOf(line, calls, view, (index) =>
    isFound?.[index] === 0 ? 'unfound' : lookOf(calls[index] as Call),
  );
  const open = breakers.filter(({ component }) => component === name);
  return (
    <div class={name === undefined ? 'line head' : 'line'} data-first={inRow !== undefined || undefined}>
      <div class="label" title={label}>
        {inRow !== undefined && <span class="clip">{label}</span>}
        {inRow !== undefined && name !== undefined && <small>{count(inRow)}</small>}
      </div>
      <div class="track">
        {inView(open, view).map((period) => (
          <div key={period.start.order} class="breaker" title={`Breaker open: ${name}`} style={spanOf(view, period)} />
        ))}
        {bars.map((bar) => (
          <CallBar key={bar.first} choice={choice} bar={bar} view={view} line={line} />
        ))}
      </div>
    </div>
  );
}
