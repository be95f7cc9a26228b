import type { ComponentChildren, VNode } from 'preact';
import type { Attempt, Call, Trouble } from '../../src/account/account.ts';
import { cost, counted, date, duration } from '../../src/account/format.ts';
import { CopyButton } from '../kit/copy-button.tsx';
import { Pill } from '../kit/pill.tsx';
import { Prose } from '../kit/prose.tsx';
import { statusOf, toneOf } from './call-looks.ts';
import { CallLink, type Choice } from './choice.tsx';
import './call-details.css';

function Section({ title, children }: { title: string; children: ComponentChildren }): VNode | null {
  return children ? (
    <section>
      <h3>{title}</h3>
      {children}
    </section>
  ) : null;
}

export function Code({ text }: { text: string }): VNode {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
  return <pre tabIndex={0}>{text}</pre>;
}

export function Folded({ title, text }: { title: string; text: string | undefined }): VNode | null {
  return text === undefined ? null : (
    <details>
      <summary>{title}</summary>
      <Code text={text} />
    </details>
  );
}

function ErrorItem({ trouble: { component, name, message, advice, stack } }: { trouble: Trouble }): VNode {
  return (
    <li data-tone="failed">
      <b>
        {component}: {name}
      </b>
      <p>{message}</p>
      <small>
        <Prose text={advice} />
      </small>
      <Folded title="Stack" text={stack} />
    </li>
  );
}

function AttemptItem({ attempt: { start, end, component, error, sequel } }: { attempt: Attempt }): VNode {
  return (
    <li data-tone={error ? 'failed' : 'good'}>
      <b>{error?.name ?? 'ok'}</b>{' '}
      <small>
        {component} · {duration(end.ms - start.ms)}
      </small>
      {error && <p>{error.message}</p>}
      {sequel && (
        <small>
          <Prose text={sequel} />
        </small>
      )}
    </li>
  );
}

export function CallDetails({ choice, index }: { choice: Choice; index: number }): VNode {
  const { calls, lives } = choice.account;
  const call = calls[index] as Call;
  const { at, usage, replays, errors, attempts, notes, input, value } = call;
  const link = (other: number | undefined): VNode | false =>
    other !== undefined && other >= 0 && <CallLink choice={choice} index={other} />;
  const facts = {
    Kind: call.kind,
    Model: call.model,
    'Answered by': call.servedBy,
    Agent: call.agent,
    Inside: link(call.parent),
    'Failed by': link(call.failedBy),
    Life: lives.length > 1 && lives[call.life ?? -1]?.number,
    'Ran before as': link(call.again),
    'Ran again as': lives.length > 1 && link(calls.findIndex(({ again }) => again === index)),
    Replayed: replays && `on ${counted(replays, 'resume')}, from its saved result`,
    Undo: call.undo,
    Started: at !== undefined && date(at),
    Took: at !== undefined && duration(call.end.ms - call.start.ms),
    Used: usage?.tokens && counted(usage.tokens, 'token'),
    Cost: usage && cost(usage),
  };
  return (
    <section class="card call-details" aria-label="Call">
      <div class="toolbar">
        <h2 aria-live="polite">
          <small>#{index}</small> {call.name}
        </h2>
        <Pill tone={toneOf(call)}>{statusOf(call)}</Pill>
        <CopyButton label="Copy link" text={() => new URL(choice.hrefOf(index), location.href).href} />
        <button type="button" class="close" aria-label="Close the call" onClick={() => choice.choose(undefined)}>
          ×
        </button>
      </div>
      <Section title={errors && errors.length > 1 ? 'Errors' : 'Error'}>
        {errors && (
          <ol class="steps">
            {errors.map((trouble, place) => (
              <ErrorItem key={place} trouble={trouble} />
            ))}
          </ol>
        )}
      </Section>
      <dl class="facts">
        {Object.entries(facts).map(([label, fact]) =>
          fact ? (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{fact}</dd>
            </div>
          ) : null,
        )}
      </dl>
      <Section title="Notes">
        {notes?.map((note, place) => (
          <p key={place}>{note}</p>
        ))}
      </Section>
      <Section title="Arguments">{input !== undefined && <Code text={input} />}</Section>
      <Section title="Attempts">
        {attempts && (
          <ol class="steps">
            {attempts.map((attempt, place) => (
              <AttemptItem key={place} attempt={attempt} />
            ))}
          </ol>
        )}
      </Section>
      <Section title="Result">{value !== undefined && <Code text={value} />}</Section>
      {call.told && (
        <section>
          <Folded title="What the model was told" text={call.told} />
        </section>
      )}
    </section>
  );
}
