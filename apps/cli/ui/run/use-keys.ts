import { useLayoutEffect, useRef } from 'preact/hooks';

/** Calls `onKey` for each key that is pressed outside a field or a dialog. It returns whether it took the key. */
export function useKeys(onKey: (key: string, target: Element) => boolean): void {
  const latest = useRef(onKey);
  latest.current = onKey;
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const target = event.target as Element;
      if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      if (!target.closest('input, select, textarea, dialog') && latest.current(event.key, target))
        event.preventDefault();
    };
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, []);
}
