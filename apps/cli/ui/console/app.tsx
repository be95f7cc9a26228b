import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { About } from '../../src/console/views.ts';
import { Pill } from '../kit/pill.tsx';
import { Asking, type Question } from './action-buttons.tsx';
import { ActionDialog } from './action-dialog.tsx';
import { addressOf, go, type Query, useAddress } from './address.ts';
import { get, keepToken, type Refusal, toRefusal } from './api.ts';
import { OneRun } from './one-run.tsx';
import { OverviewPage } from './overview.tsx';
import { Problem } from './problem.tsx';
import { RunList } from './run-list.tsx';
import './console.css';

const TOAST_MS = 6_000;
const TYPING_MS = 200;

function Search({ path, query }: { path: string; query: Query }): VNode {
  const isList = path === '/runs';
  const [text, setText] = useState('');
  const shown = (isList && query.search) || '';
  const field = useRef<HTMLInputElement>(null);
  // The address follows the typing, and must not take back a key that came meanwhile.
  useEffect(() => {
    if (document.activeElement !== field.current || !shown) setText(shown);
  }, [shown]);
  // A run's page gives this key to its own search.
  useEffect(() => {
    const focus = (event: KeyboardEvent): void => {
      if (event.key !== '/' || path === '/run' || (event.target as Element).closest('input, textarea, dialog')) return;
      event.preventDefault();
      field.current?.focus();
    };
    addEventListener('keydown', focus);
    return () => removeEventListener('keydown', focus);
  }, [path]);
  const timer = useRef<number>(undefined);
  const search = (words: string): void => {
    setText(words);
    const kept = isList ? { ...query, after: undefined, at: undefined } : {};
    const address = addressOf('/runs', { ...kept, search: words || undefined });
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => go(address, isList ? 'replace' : 'push'), TYPING_MS);
  };
  return (
    <input
      ref={field}
      class="field find"
      type="search"
      aria-label="Search runs"
      placeholder="Search runs by id, input or error"
      maxLength={200}
      value={text}
      onInput={(event) => search(event.currentTarget.value)}
    />
  );
}

function useAbout(): { about?: About; problem?: Refusal } {
  const [state, setState] = useState({});
  useEffect(() => {
    const load = (): void => {
      keepToken();
      get<About>('about').then(
        (about) => setState({ about }),
        (error) => setState({ problem: toRefusal(error) }),
      );
    };
    load();
    // A restarted console has a new token, which is pasted into this tab or opened in another.
    for (const event of ['hashchange', 'storage']) addEventListener(event, load);
  }, []);
  return state;
}

export function App(): VNode {
  const { path, query } = useAddress();
  const { about, problem } = useAbout();
  const [question, ask] = useState<Question>();
  const [toast, setToast] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setToast(undefined), TOAST_MS);
    return () => clearTimeout(timer);
  }, [toast]);
  const close = (said?: string): void => {
    ask(undefined);
    if (said) setToast(said);
  };
  const tab = (href: string, label: string): VNode => (
    <a href={href} aria-current={path === href ? 'page' : undefined}>
      {label}
    </a>
  );

  return (
    <Asking.Provider value={about?.readOnly === false ? ask : undefined}>
      <header class="top">
        <a class="brand" href="/">
          evenkeel
        </a>
        <nav aria-label="Pages">
          {tab('/', 'Overview')}
          {tab('/runs', 'Runs')}
        </nav>
        <small class="clip store">{about?.store}</small>
        {about?.readOnly && <Pill tone="over">Read-only</Pill>}
        {about && <Search path={path} query={query} />}
      </header>
      <main class="console">
        <Problem problem={problem} />
        {about && path === '/' && <OverviewPage />}
        {about && path === '/runs' && <RunList query={query} />}
        {about && path === '/run' && <OneRun key={query.id} id={query.id} call={query.call} />}
      </main>
      {question && <ActionDialog question={question} onClose={close} />}
      <div role="status">{toast && <p class="toast">{toast}</p>}</div>
    </Asking.Provider>
  );
}
