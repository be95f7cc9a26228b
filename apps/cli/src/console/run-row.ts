import { redactValue } from '@evenkeel/errors';
import { explainRun, type RunExplanation } from '@evenkeel/observe';
import type { RunDetails, RunInfo } from '@evenkeel/runtime';
import { titleOf } from '../account/shown.ts';
import type { Offer, RunRow } from './views.ts';

const ENDED = ['completed', 'rolled_back', 'unreadable'];

function offersFor(run: RunInfo & Partial<RunDetails>, { next }: RunExplanation): Offer[] {
  const { status, reason, needs, resumeAt = 0, answerSchemas = {}, inDoubt = [] } = run;
  // A running run's writes are under way, which looks the same in its store.
  if (status === 'running') return [{ type: 'cancel' }];
  const doubts = inDoubt.map(({ callId, name, input, idempotencyKey }): Offer => {
    return { type: 'resolve', call: callId, name, idempotencyKey, input: JSON.stringify(redactValue(input), null, 2) };
  });
  if (ENDED.includes(status)) return doubts;
  const answers = (needs === 'person' ? (run.waitingFor ?? []) : []).map(
    (name): Offer => ({
      type: 'answer',
      name,
      schema: Object.hasOwn(answerSchemas, name) ? answerSchemas[name] : undefined,
    }),
  );
  const topUps = next.flatMap(({ action }): Offer[] =>
    action?.name === 'top-up' ? [{ type: 'topUp', limit: action.limit }] : [],
  );
  const isDue = (needs === 'worker' || needs === 'client') && resumeAt <= Date.now();
  const waitsForWord = reason === 'waiting' || doubts.length > 0 || (reason === 'in_doubt' && !run.inDoubt);
  const others: (Offer | false)[] = [
    !isDue && !waitsForWord && { type: 'retry' },
    reason !== 'cancelled' && { type: 'cancel' },
  ];
  return [...doubts, ...answers, ...topUps, ...others.filter((offer) => offer !== false)];
}

/** What a list shows of a run. It has no secrets. */
export function toRunRow(run: RunInfo & Partial<RunDetails>): RunRow {
  const explained = explainRun(run);
  const { label, tone, cause } = explained;
  const { id, status, reason, tenant, usage, createdAt, updatedAt } = run;
  const about = {
    id,
    status,
    reason,
    label,
    tone,
    cause,
    title: titleOf(run.input),
    tenant,
    usage,
    createdAt,
    updatedAt,
  };
  return { ...about, offers: offersFor(run, explained) };
}
