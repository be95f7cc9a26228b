import type { ActionRequest } from '@evenkeel/runtime';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Offer } from '../../src/console/views.ts';
import { AnswerField, Choice, type Given, TextField } from './answer-field.tsx';

/** What the form holds: an action, what is wrong with it, or nothing yet. */
export type Draft = { action?: ActionRequest; problem?: string };

interface Props<Type> {
  offer: Offer & { type: Type };
  onDraft(draft: Draft): void;
}

/** By the limit: its name, and how many of the limit's own units one of these is. */
const UNITS: Record<string, [string, number]> = {
  usd: ['dollars', 1],
  tokens: ['tokens', 1],
  calls: ['calls', 1],
  timeMs: ['minutes', 60_000],
};

const draftOf = (given: Given, toAction: (value: unknown) => ActionRequest): Draft =>
  given && 'value' in given ? { action: toAction(given.value) } : { ...given };

function TopUpFields({ offer, onDraft }: Props<'topUp'>): VNode {
  const [form, setForm] = useState({ limit: offer.limit, amount: Number.NaN });
  const change = (changed: Partial<typeof form>): void => {
    const { limit, amount } = { ...form, ...changed };
    setForm({ limit, amount });
    const total = limit === 'timeMs' ? Math.ceil(amount * (UNITS[limit]?.[1] ?? 1)) : amount;
    onDraft(amount > 0 ? { action: { type: 'topUp', [limit]: total } } : {});
  };
  return (
    <div class="top-up">
      <label>
        Add to each run
        <input
          class="field"
          type="number"
          min={0}
          step="any"
          onInput={(event) => change({ amount: event.currentTarget.valueAsNumber })}
        />
      </label>
      <select
        class="field"
        aria-label="Unit"
        value={form.limit}
        onChange={(event) => change({ limit: event.currentTarget.value })}
      >
        {Object.entries(UNITS).map(([limit, [name]]) => (
          <option key={limit} value={limit}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}

function ResolveFields({ offer: { call, name, input, idempotencyKey }, onDraft }: Props<'resolve'>): VNode {
  const [isDone, setDone] = useState<boolean>();
  const choose = (done: boolean): void => {
    setDone(done);
    onDraft({ action: { type: 'resolve', call, done } });
  };
  const give = (given: Given): void =>
    onDraft(draftOf(given ?? { value: undefined }, (value) => ({ type: 'resolve', call, done: true, value })));
  const options: [string, boolean][] = [
    ['Yes. Never send it again.', true],
    ['No. Send it when the run goes on.', false],
  ];
  return (
    <>
      <pre>{input ?? 'It has no input.'}</pre>
      <small>
        Its idempotency key is <code>{idempotencyKey}</code>
      </small>
      <Choice label={`Did ${name} take effect?`} options={options} onChoose={choose} />
      {isDone && <TextField label="What it returned, as JSON (optional)" isJson onGiven={give} />}
    </>
  );
}

export function ActionFields({ offer, onDraft }: { offer: Offer; onDraft(draft: Draft): void }): VNode | null {
  switch (offer.type) {
    case 'topUp':
      return <TopUpFields offer={offer} onDraft={onDraft} />;
    case 'resolve':
      return <ResolveFields offer={offer} onDraft={onDraft} />;
    case 'answer': {
      const { name, schema } = offer;
      const give = (given: Given): void => onDraft(draftOf(given, (value) => ({ type: 'answer', name, value })));
      return <AnswerField label={name} schema={schema} onGiven={give} />;
    }
    case 'cancel':
      return (
        <label>
          Why (optional)
          <input
            class="field"
            onInput={(event) =>
              onDraft({ action: { type: 'cancel', message: event.currentTarget.value || undefined } })
            }
          />
        </label>
      );
    default:
      return null;
  }
}
