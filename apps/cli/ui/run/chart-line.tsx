import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Call, Period } from '../../src/account/account.ts';
import { count, duration } from '../../src/account/format.ts';
import { lookOf, nameOf } from './call-looks.ts';
import { type Choice, isPlainClick } from './choice.tsx';
import { type Bar, barsOf, inView, type Line, MIN_BAR_PX, nearest, type View, xOf } from './layout.ts';

/** A narrower bar has no room to show its waits and attempts, and takes one colour for them. */
const DETAILED_PX = 16;
const LABELLED_PX = 52;
/** A line with more bars than this draws its narrow ones as a few shapes. An element for each would be slow. */
const CROWDED_BARS = 16;
/** A click this near to a bar is meant for it. */
const REACH_PX = 8;
const ON_TOP = ['retried', 'open', 'paused', 'loop', 'failed'];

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

/** What a wide bar shows: its waits and failed attempts, or else how long it took. */
function insideOf(call: Call, { left, right }: Bar, view: View): VNode[] | string | false {
  const { waits = [], attempts, at, start, end } = call;
  if (waits.length === 0 && !attempts)
    return right - left >= LABELLED_PX && at !== undefined && duration(end.ms - start.ms);
  // The last attempt is the bar itself.
  const retried = attempts?.slice(0, -1).filter(({ error }) => error) ?? [];
  return [
    ...inView(waits, view).map((wait, n) => <i key={`w${n}`} class="wait" style={spanOf(view, wait, left)} />),
    ...inView(retried, view).map((attempt, n) => (
      <i key={`a${n}`} class="attempt" style={spanOf(view, attempt, left)} />
    )),
  ];
}

/** One shape for each look, with the problems on top. */
function drawShapes(bars: Bar[]): VNode {
  const byLook = [...Map.groupBy(bars, ({ look }) => look)];
  return (
    <svg aria-hidden="true">
      {byLook
        .sort(([one], [other]) => ON_TOP.indexOf(one) - ON_TOP.indexOf(other))
        .map(([look, alike]) => (
          <path
            key={look}
            data-tone={look}
            d={alike.map(({ left, right }) => `M${left.toFixed(1)} 0H${right.toFixed(1)}`).join('')}
          />
        ))}
    </svg>
  );
}

function drawBar({ account, hrefOf }: Choice, bar: Bar, view: View): VNode {
  const { left, right, first, count: crowd, look } = bar;
  const call = account.calls[first] as Call;
  const isDetailed = crowd === 1 && right - left >= DETAILED_PX && look !== 'unfound';
  return (
    <a
      key={first}
      class="bar"
      href={hrefOf(first)}
      tabIndex={-1}
      title={crowd === 1 ? nameOf(call, first) : `${count(crowd)} calls of ${call.name}, from #${first}`}
      data-tone={isDetailed && look === 'retried' ? lookOf({ ...call, attempts: undefined }) : look}
      data-again={(crowd === 1 && call.again !== undefined) || undefined}
      data-replayed={call.replays ? true : undefined}
      style={{ left: `${left}px`, width: `${right - left - Number(isDetailed)}px` }}
      data-first={first}
    >
      {isDetailed && insideOf(call, bar, view)}
    </a>
  );
}

function drawLine({ choice, line, view, isFound }: Props): VNode {
  const { calls, breakers } = choice.account;
  const { agent, name, count: inRow } = line;
  const label = name ?? (agent || 'main agent');
  const lookAt = (index: number): string => (isFound?.[index] === 0 ? 'unfound' : lookOf(calls[index] as Call));
  const bars = barsOf(line, calls, view, lookAt);
  const open = breakers.filter(({ component }) => component === name);

  const isShape = ({ left, right }: Bar): boolean => bars.length > CROWDED_BARS && right - left < DETAILED_PX;

  /** The call under the pointer. Where bars overlap, it is the one on top. */
  function callAt(event: MouseEvent): number | undefined {
    const x = event.clientX - (event.currentTarget as HTMLElement).getBoundingClientRect().left;
    const hit = (event.target as HTMLElement).dataset.first;
    const within = (reach: number): Bar | undefined =>
      bars
        .filter(({ left, right }) => x >= left - reach && x <= right + reach)
        .sort((one, other) => ON_TOP.indexOf(other.look) - ON_TOP.indexOf(one.look))[0];
    const bar = bars.find(({ first, count }) => count === 1 && String(first) === hit) ?? within(0) ?? within(REACH_PX);
    if (!bar || bar.count === 1) return bar?.first;
    // A crowd of failures has the calls that went well between them.
    const alike = { ...line, calls: line.calls.filter((index) => lookAt(index) === bar.look) };
    return nearest(alike, calls, view.axis, x / view.pxPerUnit);
  }

  function onClick(event: MouseEvent): void {
    const index = callAt(event);
    if (index !== undefined && isPlainClick(event)) choice.choose(index);
  }

  function onMouseMove(event: MouseEvent): void {
    const index = callAt(event);
    (event.currentTarget as HTMLElement).title = index === undefined ? '' : nameOf(calls[index] as Call, index);
  }

  return (
    <div class={name === undefined ? 'line head' : 'line'} data-row={inRow !== undefined || undefined}>
      <div class="label" title={label}>
        {inRow !== undefined && <span class="clip">{label}</span>}
        {inRow !== undefined && name !== undefined && <small>{count(inRow)}</small>}
      </div>
      {/* biome-ignore lint/a11y: it takes the clicks of its links, and the chart takes the keys */}
      <div class="track" onClick={onClick} onMouseMove={bars.length > CROWDED_BARS ? onMouseMove : undefined}>
        {inView(open, view).map((period) => (
          <div
            key={`b${period.start.order}`}
            class="breaker"
            title={`Breaker open: ${name}`}
            style={spanOf(view, period)}
          />
        ))}
        {bars.filter((bar) => !isShape(bar)).map((bar) => drawBar(choice, bar, view))}
        {bars.some(isShape) && drawShapes(bars.filter(isShape))}
      </div>
    </div>
  );
}

/** It does not depend on which call is open, so a step from call to call draws no line anew. */
export function ChartLine(props: Props): VNode {
  const { line, view, isFound } = props;
  return useMemo(() => drawLine(props), [line, isFound, view.axis, view.pxPerUnit, view.from, view.to]);
}
