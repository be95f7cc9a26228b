import type { StopReason } from '@evenkeel/core';
import type { RunStatus } from '@evenkeel/runtime';
import type { VNode } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import { count, counted } from '../../src/account/format.ts';
import { filterOf, type Offer, type RunRow, type RunsView } from '../../src/console/views.ts';
import { ActionButtons, Asking, labelOf, seen } from './action-buttons.tsx';
import { addressOf, go, type Query } from './address.ts';
import { useLive } from './api.ts';
import { Pending, Problem } from './problem.tsx';
import { RunTable } from './run-table.tsx';
import { useTitle } from './use-title.ts';

const STATUSES: Record<RunStatus, string> = {
  running: 'Running',
  stopped: 'Stopped',
  failed: 'Failed',
  set_aside: 'Set aside',
  crashed: 'Crashed',
  closed: 'Ready',
  rolled_back: 'Rolled back',
  unreadable: 'Unreadable',
  completed: 'Completed',
};
const REASONS: Record<StopReason, string> = {
  waiting: 'Waiting for an answer',
  in_doubt: 'Write in doubt',
  budget: 'Out of budget',
  fatal: 'Fatal error',
  unavailable: 'Dependency down',
  loop: 'Loop',
  cancelled: 'Cancelled',
};
const NEEDS = { person: 'Needs a person', worker: 'Waits for a worker', client: "Waits for a chat's client" };
const HOURS = { 1: 'Last hour', 24: 'Last day', 168: 'Last week' };
const MAX_OFFERS = 6;

/** What can be done to any of these runs, each once. */
function offersOf(rows: RunRow[]): Offer[] {
  const all = rows.flatMap(({ offers }) => offers);
  const offers = [...new Map(all.map((offer) => [labelOf(offer), offer])).values()];
  const [cancel = [], others = []] = [true, false].map((is) => offers.filter(({ type }) => (type === 'cancel') === is));
  return [...others.slice(0, MAX_OFFERS), ...cancel];
}

export function RunList({ query }: { query: Query }): VNode {
  const { after, at, status, reason, needs, cause, tenant, thread, search, hours } = query;
  const filter = { status, reason, needs, cause, tenant, thread, search, hours };
  const { view, problem, isStale } = useLive<RunsView>(addressOf('runs', { ...filter, after, at }));
  const canAct = useContext(Asking) !== undefined;
  /** Each as it was when it was ticked. */
  const [ticked, setTicked] = useState<RunRow[]>([]);
  const filtered = addressOf('/runs', filter);
  useEffect(() => setTicked([]), [filtered]);
  useTitle('Runs');

  const withFilter = (change: Query): string => addressOf('/runs', { ...filter, ...change });
  const menu = (name: string, any: string, choices: Record<string, string>): VNode => (
    <select
      class="field"
      aria-label={any}
      value={query[name] ?? ''}
      onChange={(event) => go(withFilter({ [name]: event.currentTarget.value || undefined }))}
    >
      <option value="">{any}</option>
      {Object.entries(choices).map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
  const chip = (name: string, text: string | undefined): VNode | false =>
    query[name] !== undefined && (
      <a class="button chip clip" href={withFilter({ [name]: undefined })} title="Remove this filter">
        ✕ {name}: {text}
      </a>
    );

  const { rows = [], byStatus = {}, total = 0, hasMore } = view ?? {};
  // A run that has changed or left the page since it was ticked is no longer what was meant.
  const chosen = rows.filter((row) =>
    ticked.some(
      ({ id, status, updatedAt }) =>
        id === row.id && status === row.status && (status === 'running' || updatedAt === row.updatedAt),
    ),
  );
  const selection = {
    has: (id: string): boolean => chosen.some((row) => row.id === id),
    set: (some: RunRow[], isOn: boolean): void =>
      setTicked([...chosen.filter((row) => !some.includes(row)), ...(isOn ? some : [])]),
  };
  const isFiltered = Object.values(filter).some((value) => value?.trim());
  const last = rows.at(-1);
  const all = Object.values(byStatus).reduce((sum, runs) => sum + runs, 0);

  return (
    <>
      <Problem problem={problem} hasView={view && !isStale} />
      <nav class="statuses" aria-label="Statuses">
        <a href={withFilter({ status: undefined })} aria-current={status ? undefined : 'true'}>
          All <small>{view && count(all)}</small>
        </a>
        {Object.entries(STATUSES).map(
          ([name, label]) =>
            (name in byStatus || name === status) && (
              <a key={name} href={withFilter({ status: name })} aria-current={name === status ? 'true' : undefined}>
                {label} <small>{count(byStatus[name as RunStatus] ?? 0)}</small>
              </a>
            ),
        )}
      </nav>
      <section class="card" aria-label="Runs" aria-busy={isStale}>
        <header class="toolbar filters">
          {menu('needs', 'Any run', NEEDS)}
          {menu('reason', 'Any reason', REASONS)}
          {menu('hours', 'Any time', HOURS)}
          <input
            class="field"
            aria-label="Tenant"
            placeholder="Any tenant"
            key={tenant}
            defaultValue={tenant}
            onChange={(event) => go(withFilter({ tenant: event.currentTarget.value || undefined }))}
          />
          {chip('cause', (!isStale && rows[0]?.cause) || cause)}
          {chip('thread', thread)}
          <span class="scope">
            {chosen.length > 0 ? `${count(chosen.length)} selected` : view && `${counted(total, 'run')}`}
          </span>
          {chosen.length > 0 ? (
            <ActionButtons offers={offersOf(chosen)} target={chosen.map(seen)} />
          ) : (
            isFiltered && !isStale && <ActionButtons offers={offersOf(rows)} target={filterOf(filter)} />
          )}
        </header>
        {!view && !problem && <Pending />}
        {view && <RunTable rows={rows} selection={canAct ? selection : undefined} empty="No run matches." />}
        {(after !== undefined || hasMore) && (
          <footer class="pages">
            {after !== undefined && (
              <a class="button" href={filtered}>
                Newest
              </a>
            )}
            {hasMore && last && (
              <a class="button" href={withFilter({ after: last.id, at: String(last.createdAt) })}>
                Older
              </a>
            )}
          </footer>
        )}
      </section>
    </>
  );
}
