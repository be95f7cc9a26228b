import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { keepFocus } from './keep-focus.ts';
import { useViewport } from './use-viewport.ts';
import './virtual-list.css';

const SPARE_ROWS = 8;

interface Props<Item> {
  items: readonly Item[];
  rowHeight: number;
  label: string;
  /** Its stylesheet gives the list a `max-height`. */
  class?: string;
  /** The index of a row to bring into view. */
  reveal?: number;
  /** Makes the list one stop for the Tab key, for rows that are no stops themselves. */
  isFocusable?: boolean;
  children: (item: Item, index: number) => ComponentChildren;
}

/** A list of any length, of which only the rows in view are drawn. */
export function VirtualList<Item>({ items, rowHeight, label, reveal = -1, children, ...rest }: Props<Item>): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const { top, height } = useViewport(scroller, rowHeight * (SPARE_ROWS / 2));

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || reveal < 0) return;
    const least = (reveal + 1) * rowHeight - element.clientHeight;
    element.scrollTop = Math.min(Math.max(element.scrollTop, least), reveal * rowHeight);
    if (element === document.activeElement) element.scrollIntoView({ block: 'nearest' });
  }, [reveal, rowHeight]);

  // The list may have shrunk since it was scrolled.
  const first = Math.max(Math.min(Math.floor(top / rowHeight), items.length - 1) - SPARE_ROWS, 0);
  const shown = items.slice(first, Math.ceil((top + height) / rowHeight) + SPARE_ROWS);
  return (
    <div
      ref={scroller}
      class={`virtual-list ${rest.class ?? ''}`}
      {...(rest.isFocusable && { tabIndex: 0, onFocusIn: keepFocus })}
    >
      <ol aria-label={label} style={{ height: `${items.length * rowHeight}px`, paddingTop: `${first * rowHeight}px` }}>
        {shown.map((item, offset) => (
          <li
            key={first + offset}
            aria-posinset={first + offset + 1}
            aria-setsize={items.length}
            style={{ height: `${rowHeight}px` }}
          >
            {children(item, first + offset)}
          </li>
        ))}
      </ol>
    </div>
  );
}
