import type { ComponentChildren, VNode } from 'preact';
import type { Account } from '../../src/account/account.ts';
import { Pill } from '../kit/pill.tsx';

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

export function RunPage({ account, actions }: RunPageProps): VNode {
  return (
    <article>
      <h1>{account.title ?? account.id}</h1>
      <Pill tone={account.tone}>{account.label}</Pill>
      <div class="notice" data-tone={account.tone}>
        <p>{account.why}</p>
        {actions}
      </div>
    </article>
  );
}
