import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

export interface Viewport {
  top: number;
  left: number;
  width: number;
  height: number;
}

/** What a scrolling element shows. Its offsets are rounded down to `stepPx`, so a small scroll draws nothing anew. */
export function useViewport(scroller: RefObject<HTMLElement | null>, stepPx: number): Viewport {
  const [viewport, setViewport] = useState<Viewport>({ top: 0, left: 0, width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    const measure = (): void => {
      const { scrollTop, scrollLeft, clientWidth: width, clientHeight: height } = element;
      const [top, left] = [scrollTop - (scrollTop % stepPx), scrollLeft - (scrollLeft % stepPx)];
      setViewport((old) =>
        old.top === top && old.left === left && old.width === width && old.height === height
          ? old
          : { top, left, width, height },
      );
    };
    measure();
    // Drawing from within the observer would resize what it observes, which a browser reports as an error.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element);
    element.addEventListener('scroll', measure, { passive: true });
    return () => observer.disconnect();
  }, [scroller, stepPx]);
  return viewport;
}
