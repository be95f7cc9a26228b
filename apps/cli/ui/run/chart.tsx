import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Period } from '../../src/account/account.ts';
import { duration } from '../../src/account/format.ts';
import { keepFocus } from '../kit/keep-focus.ts';
import { useViewport } from '../kit/use-viewport.ts';
import { ChartLine, spanOf } from './chart-line.tsx';
import type { Choice } from './choice.tsx';
import { type Axis, inView, layOut, nearest, ticksOf, type View, xOf } from './layout.ts';
import { SpendCurve } from './spend-curve.tsx';
import './chart.css';

const LINE_PX = 22;
const MARGIN_PX = 14;
const NARROW_PX = 600;
/** The chart is drawn anew each time that it has scrolled this far, and twice as far is drawn beyond the view. */
const SCROLL_STEP_PX = 110;
const TICK_GAP_PX = 72;
const TICK_LABEL_PX = 44;
const CAPTION_PX = 176;
/** What the ruler above and the spend below cover of the lines. */
const COVERED_PX = { top: 48, bottom: 56 };

interface Props {
  choice: Choice;
  axis: Axis;
  zoom: number;
  onZoom(factor: number): void;
  /** The calls that were searched for, in order. */
  found: number[];
}

/** The run's calls along an axis. Only what is in view is drawn, so its cost does not grow with the run. */
export function Chart({ choice, axis, zoom, onZoom, found }: Props): VNode {
  const { account, chosen, choose } = choice;
  const { calls, lives, loops } = account;
  const scroller = useRef<HTMLDivElement>(null);
  const viewport = useViewport(scroller, SCROLL_STEP_PX);
  const { lines, lineOf, lanes } = useMemo(() => layOut(calls), [calls]);
  const isFound = useMemo(() => {
    if (found.length === calls.length) return undefined;
    const flags = new Uint8Array(calls.length);
    for (const index of found) flags[index] = 1;
    return flags;
  }, [found, calls]);

  const labelPx = viewport.width < NARROW_PX ? 112 : 184;
  const shownPx = Math.max(viewport.width - labelPx - 2 * MARGIN_PX, 1);
  const width = shownPx * zoom;
  const pxPerUnit = width / (axis === 'ms' ? Math.max(account.end.ms, 1) : account.end.order + 1);
  const spare = 2 * SCROLL_STEP_PX;
  const view: View = { axis, pxPerUnit, from: viewport.left - spare, to: viewport.left + shownPx + spare };
  const firstLine = Math.max(Math.floor((viewport.top - spare) / LINE_PX), 0);
  const lastLine = Math.ceil((viewport.top + viewport.height + spare) / LINE_PX);
  const open = calls[chosen ?? -1];

  /** Where the pointer was, for a zoom by the wheel, and the width before the latest zoom. */
  const pivot = useRef<{ x?: number; width: number; left: number }>({ width, left: 0 });
  // The browser has cut the offset by the time that a narrower chart has been laid out.
  pivot.current.left = scroller.current?.scrollLeft ?? 0;
  useLayoutEffect(() => {
    const { x, width: before, left } = pivot.current;
    const middle = x ?? shownPx / 2;
    const kept = open && x === undefined ? xOf(view, open.start) : ((left + middle) / before) * width;
    (scroller.current as HTMLElement).scrollLeft = kept - middle;
    pivot.current = { width, left };
  }, [width, axis]);

  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    if (!open) return;
    const [x, y] = [xOf(view, open.start), (lineOf[chosen as number] as number) * LINE_PX];
    if (x < element.scrollLeft || x > element.scrollLeft + shownPx) element.scrollLeft = x - shownPx / 2;
    const least = y + LINE_PX + COVERED_PX.top + COVERED_PX.bottom - element.clientHeight;
    element.scrollTop = Math.min(Math.max(element.scrollTop, least), y);
    if (element === document.activeElement) element.scrollIntoView({ block: 'nearest' });
  }, [open?.key, viewport.width]);

  /** The nearest call in the next line that has any. */
  function across(step: number): number | undefined {
    for (let at = (lineOf[chosen as number] as number) + step; open && lines[at]; at += step) {
      const index = nearest(lines[at] as (typeof lines)[number], calls, axis, open.start[axis]);
      if (index !== undefined) return index;
    }
    return open ? chosen : found[0];
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    choose(across(event.key === 'ArrowUp' ? -1 : 1));
  }

  function onWheel(event: WheelEvent): void {
    // A pinch on a touchpad comes as this too.
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    pivot.current.x =
      event.clientX - (scroller.current as HTMLElement).getBoundingClientRect().left - labelPx - MARGIN_PX;
    onZoom(2 ** Math.max(Math.min(-event.deltaY / 100, 1), -1));
  }

  const curve = useMemo(
    () => <SpendCurve account={account} view={view} width={width} />,
    [account, axis, width, view.from, view.to],
  );
  const hasRoom = ({ start, end }: Period): boolean => xOf(view, end) - xOf(view, start) > CAPTION_PX;
  const sizes = { '--label-width': `${labelPx}px`, '--margin': `${MARGIN_PX}px`, '--line-height': `${LINE_PX}px` };
  return (
    <div
      ref={scroller}
      class="chart"
      role="application"
      aria-label="Timeline"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and takes the arrow keys
      tabIndex={0}
      data-steps
      onFocusIn={keepFocus}
      onKeyDown={onKeyDown}
      onWheel={onWheel}
    >
      <div style={{ ...sizes, width: `${labelPx + width + 2 * MARGIN_PX}px` }}>
        <div class="ruler">
          <div class="line">
            <div class="label">{axis === 'ms' ? 'Active time' : 'Call'}</div>
            <div class="track">
              {ticksOf(calls, { ...view, to: Math.min(view.to, width - TICK_LABEL_PX) }, TICK_GAP_PX).map(
                ({ x, value }) => (
                  <span key={value} class="tick" style={{ left: `${x}px` }}>
                    {axis === 'order' ? `#${value}` : value ? duration(value) : '0'}
                  </span>
                ),
              )}
            </div>
          </div>
          {lives.length > 1 && (
            <div class="line">
              <div class="label">Life</div>
              <div class="track">
                {inView(lives, view).map((life) => (
                  <span
                    key={life.number}
                    class="life"
                    data-tone={life.tone}
                    title={`Life ${life.number}: ${life.cause}`}
                    style={spanOf(view, life)}
                  >
                    <span class="words">{hasRoom(life) ? `${life.number} → ${life.cause}` : life.number}</span>
                  </span>
                ))}
              </div>
            </div>
          )}
        </div>
        <div class="lines" style={{ height: `${lines.length * LINE_PX}px`, paddingTop: `${firstLine * LINE_PX}px` }}>
          {lines.slice(firstLine, lastLine).map((line, offset) => (
            <ChartLine key={firstLine + offset} choice={choice} line={line} view={view} isFound={isFound} />
          ))}
          <div class="overlay">
            {inView(lives.slice(1), view).map(({ number, start }) => (
              <i key={number} class="resume" style={{ left: `${xOf(view, start)}px` }} />
            ))}
            {inView(loops, view, 0).map((loop, place) => {
              const [from = 0, to = 0] = lanes.get(loop.agent) ?? [];
              const box = { ...spanOf(view, loop), top: `${from * LINE_PX}px`, height: `${(to - from) * LINE_PX}px` };
              return (
                <div key={place} class="loop" data-tone="loop" style={box}>
                  {hasRoom(loop) && lines[from]?.name === undefined && <span>{loop.label}</span>}
                </div>
              );
            })}
            {open && (
              <i
                class="cursor"
                style={{ ...spanOf(view, open), top: `${(lineOf[chosen as number] as number) * LINE_PX}px` }}
              />
            )}
          </div>
        </div>
        {curve}
      </div>
    </div>
  );
}
