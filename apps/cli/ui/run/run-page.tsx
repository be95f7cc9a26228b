import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Account } from '../../src/account/account.ts';
import { CallDetails } from './call-details.tsx';
import type { Choice, Scope } from './choice.tsx';
import { Figures } from './figures.tsx';
import { Findings } from './findings.tsx';
import { History } from './history.tsx';
import { SpendTable } from './spend-table.tsx';
import { Heading, Verdict } from './summary.tsx';
import { Timeline } from './timeline.tsx';
import './run-page.css';

export interface RunPageProps {
  /** A newer account of the same run keeps the scroll, the zoom and the search. */
  account: Account;
  /** The `key` of the call whose details are open. */
  call?: string;
  /** Should change the address, and with it `call`. */
  onCall(key: string | undefined): void;
  /** The address of one of this run's calls. */
  hrefOf(key: string): string;
  /** Buttons, shown beside what to do next. */
  actions?: ComponentChildren;
}

export function RunPage({ account, call, onCall, hrefOf, actions }: RunPageProps): VNode {
  const { calls } = account;
  const [scope, setScope] = useState<Scope>();
  const indexes = useMemo(() => new Map(calls.map(({ key }, index) => [key, index])), [calls]);
  const chosen = call === undefined ? undefined : indexes.get(call);
  const aside = useRef<HTMLElement>(null);
  useLayoutEffect(() => aside.current?.scrollTo(0, 0), [call]);
  // A line of the chart keeps the `choose` that it was drawn with.
  const latest = useRef({ call, onCall });
  latest.current = { call, onCall };
  function choose(index: number | undefined): void {
    const key = calls[index ?? -1]?.key;
    if (key !== latest.current.call) latest.current.onCall(key);
  }
  const choice: Choice = {
    account,
    chosen,
    choose,
    hrefOf: (index) => hrefOf(calls[index]?.key ?? ''),
    scope,
    setScope,
  };
  // They do not show which call is open.
  const panels = useMemo(
    () => (
      <>
        <Findings choice={choice} />
        <SpendTable choice={choice} />
      </>
    ),
    [account],
  );
  return (
    <article class={chosen === undefined ? 'run-page' : 'run-page has-call'}>
      <Heading account={account} />
      <Verdict choice={choice} actions={actions} />
      <Figures account={account} />
      <History choice={choice} />
      {call !== undefined && chosen === undefined && (
        <p class="notice" data-tone="paused">
          This run has no call {call}.
        </p>
      )}
      <div class="columns">
        <aside ref={aside}>
          {chosen !== undefined && <CallDetails key={call} choice={choice} index={chosen} />}
          {panels}
        </aside>
        <Timeline choice={choice} />
      </div>
    </article>
  );
}
