import type { ComponentChildren, VNode } from 'preact';
import { count, counted } from '../../src/account/format.ts';
import type { GroupView, Overview, WaitView } from '../../src/console/views.ts';
import { Pill } from '../kit/pill.tsx';
import { ActionButtons } from './action-buttons.tsx';
import { addressOf, runAddress } from './address.ts';
import { Age } from './age.tsx';
import { useLive } from './api.ts';
import { Pending, Problem } from './problem.tsx';
import { RunTable } from './run-table.tsx';
import { useTitle } from './use-title.ts';

function Tile({ label, value, tone, query }: { label: string; value: number; tone: string; query: object }): VNode {
  return (
    <a class="card stat" data-tone={value > 0 ? tone : 'over'} href={addressOf('/runs', query)}>
      <b>{count(value)}</b> {label}
    </a>
  );
}

function Section({
  title,
  hint,
  children,
}: {
  title: string;
  hint?: ComponentChildren;
  children: ComponentChildren;
}): VNode {
  return (
    <section class="card" aria-label={title}>
      <header class="toolbar">
        <h2>{title}</h2>
        <small>{hint}</small>
      </header>
      {children}
    </section>
  );
}

function Group({ group }: { group: GroupView }): VNode {
  const { example, filter, needs, why, advice } = group;
  const href = group.count === 1 ? runAddress(example.id) : addressOf('/runs', filter);
  const isInDoubt = needs === 'person' && example.reason === 'in_doubt';
  // Each write needs a check of its own, so a group has no retry or settle.
  const offers = example.offers.filter(({ type }) => !isInDoubt || type === 'cancel');
  return (
    <li class="cause" data-tone={example.tone}>
      <a class="how-many" href={href} aria-label={counted(group.count, 'run')}>
        {count(group.count)}
      </a>
      <div class="about">
        <p class="heading">
          <a href={href}>{example.cause}</a>
          <Pill tone={example.tone}>{example.label}</Pill>
        </p>
        {needs === 'person' && why !== `${example.cause}.` && (
          <p class="why">
            {why} {advice}
          </p>
        )}
        <small>
          {group.count > 1 && 'Oldest: '}
          <Age at={group.since} suffix=" ago" /> · {group.count > 1 && 'Example: '}
          <a href={runAddress(example.id)}>{example.id}</a>
        </small>
      </div>
      <ActionButtons offers={offers} target={filter}>
        {isInDoubt && (
          <a class="button primary" href={href}>
            {group.count > 1 ? 'Review each' : 'Review'}
          </a>
        )}
      </ActionButtons>
    </li>
  );
}

function Groups({ overview, needs }: { overview: Overview; needs: GroupView['needs'] }): VNode {
  const groups = overview.groups.filter((group) => group.needs === needs);
  const unlisted = overview.needs[needs] - groups.reduce((sum, group) => sum + group.count, 0);
  return (
    <ul>
      {groups.map((group) => (
        <Group key={JSON.stringify(group.filter)} group={group} />
      ))}
      {unlisted > 0 && (
        <li class="empty">
          <a href={addressOf('/runs', { needs })}>{counted(unlisted, 'more run')} with other causes</a>
        </li>
      )}
    </ul>
  );
}

function Wait({ wait }: { wait: WaitView }): VNode {
  const { component, why, runs, runIds, calls, since } = wait;
  const tone = why === 'outage' ? 'paused' : 'busy';
  return (
    <li class="cause" data-tone={tone}>
      <b class="how-many">{count(runs)}</b>
      <div class="about">
        <p class="heading">
          {component}
          <Pill tone={tone}>{why === 'outage' ? 'Down' : 'Queued'}</Pill>
        </p>
        <p class="why">
          {counted(calls, 'call')} {calls === 1 ? 'is' : 'are'} waiting{' '}
          {why === 'outage' ? 'for it to come back' : 'for a turn'}, the longest for <Age at={since} />.
        </p>
        <small class="ids">
          {runIds.map((id) => (
            <a key={id} href={runAddress(id)}>
              {id}
            </a>
          ))}
          {runs > runIds.length && (
            <a href={addressOf('/runs', { status: 'running' })}>and {count(runs - runIds.length)} more</a>
          )}
        </small>
      </div>
    </li>
  );
}

export function OverviewPage(): VNode {
  const { view, problem } = useLive<Overview>('overview');
  useTitle(view?.needs.person ? `(${count(view.needs.person)}) Overview` : 'Overview');
  if (!view) return <Pending problem={problem} />;
  const { needs, byStatus, waits, latest, total } = view;
  return (
    <>
      <Problem problem={problem} hasView />
      <div class="stats">
        <Tile label="need a person" value={needs.person} tone="failed" query={{ needs: 'person' }} />
        <Tile label="wait for a worker" value={needs.worker} tone="paused" query={{ needs: 'worker' }} />
        <Tile label="running" value={byStatus.running ?? 0} tone="busy" query={{ status: 'running' }} />
        <Tile label="completed" value={byStatus.completed ?? 0} tone="good" query={{ status: 'completed' }} />
      </div>
      <Section title="Need a person" hint={needs.person > 0 && 'These will not go on by themselves.'}>
        {needs.person > 0 ? <Groups overview={view} needs="person" /> : <p class="empty">No run needs a person.</p>}
      </Section>
      {waits.length > 0 && (
        <Section title="Waiting on a dependency" hint="These are running, and go on by themselves.">
          <ul>
            {waits.map((wait) => (
              <Wait key={`${wait.why} ${wait.component}`} wait={wait} />
            ))}
          </ul>
        </Section>
      )}
      {needs.worker > 0 && (
        <Section title="Waiting for a worker" hint="If these stay here, check that a worker is running.">
          <Groups overview={view} needs="worker" />
        </Section>
      )}
      {needs.client > 0 && (
        <Section title="Waiting for a chat's client" hint="These turns go on when their users come back.">
          <Groups overview={view} needs="client" />
        </Section>
      )}
      <Section title="Latest runs" hint={total > latest.length && <a href="/runs">All {count(total)}</a>}>
        <RunTable rows={latest} empty="This store has no runs yet." />
      </Section>
    </>
  );
}
