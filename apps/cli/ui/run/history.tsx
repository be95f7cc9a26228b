import type { VNode } from 'preact';
import type { Intervention, Life } from '../../src/account/account.ts';
import { date, duration } from '../../src/account/format.ts';
import { historyOf, lifeFigures } from '../../src/account/history.ts';
import { Pill } from '../kit/pill.tsx';
import { isAtFault } from './call-looks.ts';
import { CallLink, type Choice } from './choice.tsx';
import './history.css';

function LifeItem({ choice, life }: { choice: Choice; life: Life }): VNode {
  const { lives, calls } = choice.account;
  const index = lives.indexOf(life);
  const { number, label, tone, cause, why, place, startedAt } = life;
  const parkedMs = startedAt - (lives[index - 1]?.endedAt ?? startedAt);
  const show = (): void => choice.setScope({ label: `Life ${number}`, within: () => (call) => call.life === index });
  return (
    <li>
      <button type="button" class="who" title="Show its calls" onClick={show}>
        Life {number}
      </button>
      <p title={why}>
        <Pill tone={tone}>{label}</Pill> {cause !== label && cause}
        {place !== undefined && (
          <small>
            {isAtFault(calls[place]) ? ' at ' : ' after '}
            <CallLink choice={choice} index={place} />
          </small>
        )}
      </p>
      <p class="figures-text">{lifeFigures(life)}</p>
      <small>
        {date(startedAt)}
        {parkedMs >= 1000 && `, ${duration(parkedMs)} later`}
      </small>
    </li>
  );
}

function InterventionItem({ intervention: { at, by, what } }: { intervention: Intervention }): VNode {
  return (
    <li>
      <span class="who clip" title={by}>
        {by ?? 'Someone'}
      </span>
      <p class="deed">{what}</p>
      <small>{date(at)}</small>
    </li>
  );
}

/** Each life with its stop and its spend, and what people did in between. */
export function History({ choice }: { choice: Choice }): VNode | null {
  const items = historyOf(choice.account);
  if (items.length < 2) return null;
  return (
    <section class="card history" aria-label="History">
      <ol>
        {items.map((item, place) =>
          'what' in item ? (
            <InterventionItem key={place} intervention={item} />
          ) : (
            <LifeItem key={place} choice={choice} life={item} />
          ),
        )}
      </ol>
    </section>
  );
}
