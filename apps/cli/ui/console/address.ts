import { useEffect, useState } from 'preact/hooks';

export type Query = Record<string, string | undefined>;

export function addressOf(path: string, query: object = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(given).toString();
  return search ? `${path}?${search}` : path;
}

/** The id is in the query, since a path cannot hold one such as `..`. */
export const runAddress = (id: string, call?: string): string => addressOf('/run', { id, call });

export function go(address: string, how: 'push' | 'replace' = 'push'): void {
  const isNewPage = new URL(address, location.href).pathname !== location.pathname;
  history[how === 'push' ? 'pushState' : 'replaceState'](null, '', address);
  dispatchEvent(new PopStateEvent('popstate'));
  if (isNewPage) scrollTo(0, 0);
}

function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest('a');
  const isPlain = event.button === 0 && !(event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
  if (!link || !isPlain || event.defaultPrevented || link.origin !== location.origin || link.target) return;
  event.preventDefault();
  go(link.href);
}

/** The page's address. Links to the console's own pages change it without a reload. */
export function useAddress(): { path: string; query: Query } {
  const [href, setHref] = useState(location.href);
  useEffect(() => {
    const notice = (): void => setHref(location.href);
    addEventListener('popstate', notice);
    addEventListener('click', followLink);
    return () => {
      removeEventListener('popstate', notice);
      removeEventListener('click', followLink);
    };
  }, []);
  const { pathname, searchParams } = new URL(href);
  return { path: pathname, query: Object.fromEntries(searchParams) };
}
