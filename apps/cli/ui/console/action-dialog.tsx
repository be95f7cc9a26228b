import type { ActionRequest, ActionResult } from '@evenkeel/runtime';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { count, counted, dollars } from '../../src/account/format.ts';
import { MAX_RUNS_PER_ACTION, type Offer } from '../../src/console/views.ts';
import { labelOf, type Question } from './action-buttons.tsx';
import { ActionFields, type Draft } from './action-fields.tsx';
import { runAddress } from './address.ts';
import { act, toRefusal } from './api.ts';
import './action-dialog.css';

const TYPING_MS = 150;

const WORDS: Record<Offer['type'], { verb: string; past: string; effect: string }> = {
  retry: {
    verb: 'Retry',
    past: 'Handed back',
    effect: 'A worker resumes each run where it stopped. Finished calls do not run again. Put the cause right first.',
  },
  cancel: {
    verb: 'Cancel',
    past: 'Cancelled',
    effect: 'Each run stops, and no worker takes it up. What it has done stands, unless the run is all-or-nothing.',
  },
  topUp: {
    verb: 'Top up',
    past: 'Topped up',
    effect: 'This is added to the limit that the worker sets. A run that its budget stopped goes back to the workers.',
  },
  answer: { verb: 'Answer', past: 'Answered', effect: 'A worker goes on with each run, and gives it this answer.' },
  resolve: {
    verb: 'Settle',
    past: 'Settled a write in',
    effect: 'This call was sent, and no result came back. Look it up in the service that it went to.',
  },
};

function Results({ results, isDone }: { results: ActionResult[]; isDone: boolean }): VNode {
  const taken = results.filter(({ done }) => done);
  const left = results.flatMap((result) => (result.done ? [] : result));
  return (
    <>
      {results.length === 0 && <p>No run matches any more.</p>}
      {taken.length > 0 && (
        <div class="results">
          <h3>
            {counted(taken.length, 'run')}
            {isDone && ' done'}
          </h3>
          <p class="ids">
            {taken.map(({ id }) => (
              <a key={id} href={runAddress(id)} target="_blank" rel="noopener">
                {id}
              </a>
            ))}
          </p>
        </div>
      )}
      {left.length > 0 && (
        <div class="results">
          <h3>{count(left.length)} left alone</h3>
          <ul data-tone="paused">
            {left.map(({ id, message }) => (
              <li key={id}>{message}</li>
            ))}
          </ul>
        </div>
      )}
      {taken.length >= MAX_RUNS_PER_ACTION && (
        <small>One action covers the newest {count(MAX_RUNS_PER_ACTION)} runs. Repeat it for the rest.</small>
      )}
    </>
  );
}

/** Shows a dry run, and then acts on exactly the runs that it showed. */
export function ActionDialog({
  question: { offer, target },
  onClose,
}: {
  question: Question;
  onClose(said?: string): void;
}): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const needsNoField = offer.type === 'retry' || offer.type === 'cancel';
  const [draft, setDraft] = useState<Draft>(needsNoField ? { action: { type: offer.type } } : {});
  const [preview, setPreview] = useState<{ action: ActionRequest; results: ActionResult[] }>();
  const [outcome, setOutcome] = useState<ActionResult[] | 'sending'>();
  const [failure, setFailure] = useState<string>();
  const { action } = draft;
  const { verb, past, effect } = WORDS[offer.type];
  useLayoutEffect(() => dialog.current?.showModal(), []);

  useEffect(() => {
    setFailure(undefined);
    if (!action) return undefined;
    const leaving = new AbortController();
    const look = (): Promise<unknown> =>
      act({ target, action, dryRun: true }, leaving.signal).then(
        ({ results }) => setPreview({ action, results }),
        (error) => leaving.signal.aborted || setFailure(toRefusal(error).message),
      );
    const timer = setTimeout(look, TYPING_MS);
    return () => {
      clearTimeout(timer);
      leaving.abort();
    };
  }, [action, target]);

  const ready = (preview?.results ?? []).flatMap(({ done, seen }) => (done && seen ? seen : []));
  const canSend = action !== undefined && preview?.action === action && ready.length > 0 && !outcome;

  async function send(event: Event): Promise<void> {
    event.preventDefault();
    if (!canSend) return;
    setOutcome('sending');
    try {
      const { results } = await act({ target: ready, action });
      if (results.every(({ done }) => done)) onClose(`${past} ${counted(results.length, 'run')}.`);
      else setOutcome(results);
    } catch (error) {
      setOutcome(undefined);
      setFailure(`${toRefusal(error).message} Some runs may have been changed.`);
    }
  }

  const problem = draft.problem ?? failure;
  const isOver = Array.isArray(outcome);
  const addsUsd = action?.type === 'topUp' && ready.length > 1 && action.usd;
  return (
    <dialog ref={dialog} class="card confirm" aria-labelledby="question" onClose={() => onClose()}>
      <form onSubmit={send}>
        <h2 id="question">{labelOf(offer)}</h2>
        {!isOver && <p>{effect}</p>}
        {!isOver && <ActionFields offer={offer} onDraft={setDraft} />}
        {isOver ? (
          <Results results={outcome} isDone />
        ) : (
          preview && action && <Results results={preview.results} isDone={false} />
        )}
        {!isOver && addsUsd && <p>Together they may spend {dollars(addsUsd * ready.length)} more.</p>}
        {problem && (
          <p class="notice" data-tone="failed" role="alert">
            {problem}
          </p>
        )}
        <footer class="buttons">
          <button type="button" class="button" onClick={() => dialog.current?.close()}>
            Close
          </button>
          {!isOver && (
            <button
              type="submit"
              class={`button primary ${offer.type === 'cancel' ? 'danger' : ''}`}
              disabled={!canSend}
            >
              {verb} {offer.type === 'resolve' ? 'this write' : action && preview && counted(ready.length, 'run')}
            </button>
          )}
        </footer>
      </form>
    </dialog>
  );
}
