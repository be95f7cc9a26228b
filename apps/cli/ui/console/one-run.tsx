import type { VNode } from 'preact';
import type { RunView } from '../../src/console/views.ts';
import { RunPage } from '../run/run-page.tsx';
import { ActionButtons, seen } from './action-buttons.tsx';
import { addressOf, go, runAddress } from './address.ts';
import { useLive } from './api.ts';
import { Pending, Problem } from './problem.tsx';
import { useTitle } from './use-title.ts';

export function OneRun({ id, call }: { id?: string; call?: string }): VNode {
  const { view, problem } = useLive<RunView>(addressOf('run', { id }));
  useTitle(id ?? 'Run');
  if (!view) return <Pending problem={problem} />;
  const { row, thread, heldUpBy, account, unreadTraces } = view;
  const actions = (
    <ActionButtons offers={row.offers} target={[seen(row)]}>
      {heldUpBy !== undefined && (
        <a class="button primary clip" href={runAddress(heldUpBy)}>
          Review the write in {heldUpBy}
        </a>
      )}
    </ActionButtons>
  );
  return (
    <>
      <Problem problem={problem} hasView />
      {unreadTraces.length > 0 && (
        <p class="notice" data-tone="paused">
          Times and retries may be missing, since a trace could not be read. {unreadTraces.join('; ')}
        </p>
      )}
      {thread !== undefined && (
        <small>
          In the thread <a href={addressOf('/runs', { thread })}>{thread}</a>
        </small>
      )}
      <RunPage
        account={account}
        call={call}
        onCall={(key) => go(runAddress(row.id, key), 'replace')}
        hrefOf={(key) => runAddress(row.id, key)}
        actions={actions}
      />
    </>
  );
}
