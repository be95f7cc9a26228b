import './kit/base.css';
import { render, type VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Account } from '../src/account/account.ts';
import { date } from '../src/account/format.ts';
import { RunPage } from './run/run-page.tsx';
import './report.css';

const runs: Account[] = JSON.parse(document.getElementById('runs')?.textContent ?? '[]');
// The latest run that did not complete is most likely the one that somebody came to look at.
const opening = (runs.findLast(({ status }) => status !== 'completed') ?? runs.at(-1)) as Account;

const addressOf = (run: string, call?: string): string =>
  `#${new URLSearchParams(call === undefined ? { run } : { run, call })}`;

function optionOf({ id, title, label, cause, startedAt }: Account): string {
  const parts = [id, title, label, !label.startsWith(cause) && cause, startedAt !== undefined && date(startedAt)];
  return parts.filter(Boolean).join(' · ');
}

function Report(): VNode {
  const [hash, setHash] = useState(location.hash);
  const address = new URLSearchParams(hash.slice(1));
  const named = runs.find(({ key }) => key === address.get('run'));
  const run = named ?? opening;
  const call = address.get('call') ?? undefined;

  useLayoutEffect(() => addEventListener('hashchange', () => setHash(location.hash)), []);
  useLayoutEffect(() => {
    document.title = `${run.id} · ${run.label} · evenkeel`;
  }, [run]);

  function go(to: string, how: 'pushState' | 'replaceState'): void {
    setHash(to);
    history[how](null, '', to);
  }

  return (
    <>
      <header class="masthead">
        <span class="brand">evenkeel</span>
        {runs.length > 1 && (
          <label class="run-picker">
            Run {runs.indexOf(run) + 1} of {runs.length}
            <select
              class="field"
              value={run.key}
              onChange={(event) => go(addressOf(event.currentTarget.value), 'pushState')}
            >
              {runs.map((one) => (
                <option key={one.key} value={one.key}>
                  {optionOf(one)}
                </option>
              ))}
            </select>
          </label>
        )}
      </header>
      <main>
        {address.has('run') && !named && (
          <p class="notice missing" data-tone="paused">
            This report has no run {address.get('run')}.
          </p>
        )}
        <RunPage
          key={run.key}
          account={run}
          call={call}
          hrefOf={(key) => addressOf(run.key, key)}
          // Stepping through the calls must not bury the Back button.
          onCall={(key) => go(addressOf(run.key, key), call === undefined ? 'pushState' : 'replaceState')}
        />
      </main>
    </>
  );
}

render(<Report />, document.getElementById('app') as HTMLElement);
