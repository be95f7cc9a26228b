import type { ComponentChildren, VNode } from 'preact';
import type { Account } from '../../src/account/account.ts';
import { date } from '../../src/account/format.ts';
import { CopyButton } from '../kit/copy-button.tsx';
import { Pill } from '../kit/pill.tsx';
import { Prose } from '../kit/prose.tsx';
import { Folded } from './call-details.tsx';
import { isAtFault } from './call-looks.ts';
import { CallLink, type Choice } from './choice.tsx';
import './summary.css';

export function Heading({ account }: { account: Account }): VNode {
  const { id, title, label, tone, tenant, startedAt, source, status } = account;
  const origin = status === 'logged' ? `${source} log` : `from its ${source}`;
  const about = [tenant && `tenant ${tenant}`, startedAt !== undefined && date(startedAt), origin];
  return (
    <header class="run-heading">
      <h1>{title ?? id}</h1>
      <Pill tone={tone}>{label}</Pill>
      <p>
        {title !== undefined && <code>{id}</code>}
        {about.filter(Boolean).join(' · ')}
      </p>
    </header>
  );
}

/** Why the run stands as it does, where to look, and what to do next. */
export function Verdict({ choice, actions }: { choice: Choice; actions: ComponentChildren }): VNode {
  const { tone, why, next, place, calls, stack, input, value, gaps } = choice.account;
  const steps = next.length > 0 && (
    <ol class="next">
      {next.map(({ advice, command }, index) => (
        <li key={index}>
          <span>
            <Prose text={advice} />
          </span>
          {command && (
            <span class="command">
              <code>{command}</code>
              <CopyButton text={() => command} />
            </span>
          )}
        </li>
      ))}
    </ol>
  );
  return (
    <section class="notice verdict" data-tone={tone} aria-label="Summary">
      <p class="why">
        {why}{' '}
        {place !== undefined && (
          <CallLink choice={choice} index={place}>
            {isAtFault(calls[place]) ? 'Go to' : 'The last call was'} #{place} {calls[place]?.name}
          </CallLink>
        )}
      </p>
      {steps}
      {actions && <div class="actions">{actions}</div>}
      <div class="folds">
        <Folded title="Where it threw" text={stack} />
        <Folded title="Input" text={input} />
        <Folded title="Result" text={value} />
      </div>
      {gaps.length > 0 && <small>{gaps.join(' ')}</small>}
    </section>
  );
}
