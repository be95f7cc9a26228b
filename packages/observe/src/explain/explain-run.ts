import { checkOptions, checkValue, cutText, is, redact, type StopCause } from '@evenkeel/core';
import { causeInMessage } from './cause-in-message.ts';
import { explainCause, sentence } from './explain-cause.ts';
import { commandFor, type NextStep } from './next-step.ts';

/** How a run stands. What `keel.runs.list` and `keel.runs.inspect` give has this shape. */
export interface RunStanding {
  id: string;
  /** A stored run's status, or `unfinished` for a run whose events have no end. */
  status: string;
  reason?: string;
  message?: string;
  cause?: StopCause;
  needs?: 'person' | 'worker' | 'client';
  /** It answers a turn of a chat. */
  isTurn?: boolean;
  resumeAt?: number;
  waitingFor?: readonly string[];
  waitingOn?: readonly { component: string; why: string }[];
  inDoubt?: readonly { name: string; callId: string }[];
  rollback?: {
    undone: readonly string[];
    failed: readonly { name: string; error: { message: string } }[];
    irreversible: readonly string[];
  };
}

export interface RunExplanation {
  /** The state in a word or two, such as `Rolled back`. */
  label: string;
  /** `busy`: it is running. `paused`: it is expected to go on. `over`: it was ended on purpose. */
  tone: 'good' | 'busy' | 'paused' | 'failed' | 'over';
  /** It will not go on, or be put right, until a person acts. */
  needsPerson: boolean;
  /** A few words that are the same for all runs with the same trouble, such as `chat: key refused (401)`. */
  cause: string;
  /** A sentence or two. They may quote a tool, so show them only as text. */
  why: string;
  /** What a person can do, in the order in which to do it. */
  next: NextStep[];
}

export interface ExplainOptions {
  /** The flags that name the store in each command, such as `['--db', 'runs.db']`. Default: none. */
  storeFlags?: readonly string[];
}

type Explained = Omit<RunExplanation, 'needsPerson'> & { needsPerson?: boolean };

const MAX_CAUSE_CHARS = 80;
/** What differs between two runs that threw the same error: quoted values, and words with digits in them. */
const PARTICULARS = /"[^"]*"|(?<!\w)'[^']*'|(?<![\w.-])[\w.-]*\d[\w-]*/g;
const BY_HAND = 'If you run no workers, resume it yourself:';
const RAISABLE = ['usd', 'tokens', 'calls', 'timeMs'];
/** A worker's queue sets a run aside with these words. The recovery queue does so only after crashes. */
const KEPT_FAILING = /failed on every attempt, and was set aside\. (.*)/s;

const failed = (label: string, cause: string, why: string, next: NextStep[]): Explained => ({
  label,
  tone: 'failed',
  cause,
  why,
  next,
});
const goOn = (advice: string): NextStep[] => [{ advice, action: { name: 'resume' } }];
const retry = (after: string): NextStep[] => [
  { advice: `Then hand it back to the workers. ${after}`, action: { name: 'retry' } },
  ...goOn(BY_HAND),
];
const ready = (label: string, why: string): Explained => ({
  label,
  tone: 'paused',
  cause: 'Ready to run',
  why,
  next: goOn(BY_HAND),
});
const listed = (names: readonly string[]): string => [...new Set(names)].join(', ');

function gist(message: string): string {
  const [line = ''] = message.slice(0, 4 * MAX_CAUSE_CHARS).split('\n');
  return cutText(line.replace(PARTICULARS, '…').replace(/\.$/, ''), MAX_CAUSE_CHARS);
}

function explainThrow(label: string, lead: string, message = 'It gave no message.'): Explained {
  return failed(label, `Threw: ${gist(message)}`, `${lead} ${sentence(message)}`, [
    { advice: 'Fix what made it throw.' },
    ...retry('Finished calls do not run again.'),
  ]);
}

function explainStop({
  reason,
  message = '',
  cause: given,
  resumeAt,
  needs,
  waitingFor = [],
  inDoubt,
}: RunStanding): Explained {
  const isDue = needs !== undefined && needs !== 'person';
  if (isDue && reason === 'waiting') return ready('Answered', 'It has its answer, and has not been resumed yet.');
  if (isDue && reason === 'in_doubt' && !inDoubt?.length)
    return ready('Settled', 'Its write is no longer in doubt, and it has not been resumed yet.');
  if (reason === 'waiting') {
    const answers = waitingFor.map(
      (wait): NextStep => ({ advice: `Give it the answer to ${wait}:`, action: { name: 'answer', wait } }),
    );
    const cause = `Waiting for ${listed(waitingFor) || 'an answer'}`;
    const next = [...answers, ...goOn(`A worker then takes it up. ${BY_HAND}`)];
    return { label: 'Waiting', tone: 'paused', needsPerson: true, cause, why: message || `${cause}.`, next };
  }
  if (reason === 'cancelled') {
    const next = goOn('It goes on only if you resume it.');
    return { label: 'Cancelled', tone: 'over', cause: 'Cancelled', why: message || 'The run was cancelled.', next };
  }
  // A loop's message is written for the model.
  const cause = reason === 'loop' ? { loop: '', ...given } : (given ?? causeInMessage(message));
  const { component, budgetId, limit = '' } = cause;
  const { name, heading, why, advice } = explainCause(cause);

  if (reason === 'in_doubt') {
    const doubt = `A call of ${component ?? 'a tool'} may or may not have taken effect.`;
    const next = goOn(`Once every write in doubt is settled, a worker takes it up. ${BY_HAND}`);
    const told =
      cause.runId === undefined ? cause.message : `Run ${JSON.stringify(cause.runId)} of its thread made it.`;
    const said = told && component ? ` ${sentence(told)}` : '';
    return failed('In doubt', `${component ?? 'A write'}: in doubt`, doubt + said, next);
  }
  if (reason === 'unavailable' && resumeAt !== undefined) {
    const next = goOn(`It is due again at ${new Date(resumeAt).toJSON()}. ${BY_HAND}`);
    return { label: 'Paused', tone: 'paused', cause: heading, why, next };
  }
  if (cause.reason === undefined && budgetId === undefined && reason !== 'loop') {
    // A layer of the user's own stopped it, with a message and no error.
    const said = message || 'It gave no reason.';
    return failed('Stopped', `Stopped: ${gist(said)}`, said, [
      { advice: 'Put that right.' },
      ...retry('Finished calls do not run again.'),
    ]);
  }
  const canRaise = budgetId === 'run' && RAISABLE.includes(limit) && name.endsWith('reached');
  if (canRaise) {
    const topUp: NextStep = {
      advice: `${advice} That also hands it back to the workers.`,
      action: { name: 'top-up', limit },
    };
    return failed('Stopped', heading, why, [topUp, ...goOn(BY_HAND)]);
  }
  const after = reason === 'loop' ? 'Its loop history starts afresh.' : 'The call that failed is tried again.';
  return failed('Stopped', heading, why, [{ advice }, ...retry(after)]);
}

function explainRollback(run: RunStanding): Explained {
  const { rollback, reason, message, cause } = run;
  const again = (advice: string): NextStep[] => [{ advice, action: { name: 'rollback' } }];
  if (!rollback) {
    const why = `It was set aside while it was being rolled back. ${message ?? ''}`.trim();
    return failed('Rollback unfinished', 'Rollback unfinished', why, again('Undo the rest:'));
  }
  const { undone, irreversible } = rollback;
  // A run that was waiting, or had completed, was rolled back because someone asked for it.
  const trigger =
    message === undefined || reason === 'waiting'
      ? undefined
      : cause?.component === undefined && (reason === undefined || reason === 'fatal')
        ? `It had failed: ${sentence(message)}`
        : explainStop(run).why;
  const why = [
    ...rollback.failed.map(({ name, error }) => `The undo of ${name} failed: ${sentence(error.message)}`),
    undone.length > 0 ? `Undone: ${listed(undone)}.` : rollback.failed.length === 0 && 'There was nothing to undo.',
    irreversible.length > 0 && `These have no undo, and still stand: ${listed(irreversible)}.`,
    trigger,
  ]
    .filter(Boolean)
    .join(' ');
  if (rollback.failed.length === 0) return { label: 'Rolled back', tone: 'over', cause: 'Rolled back', why, next: [] };
  const names = listed(rollback.failed.map(({ name }) => name));
  return failed('Partly rolled back', `${names}: undo failed`, why, again('Try the undos that failed again:'));
}

function explainStatus(run: RunStanding): Explained {
  const { status, message, waitingOn = [] } = run;
  switch (status) {
    case 'completed':
      return { label: 'Completed', tone: 'good', cause: 'Completed', why: 'It ran to its end.', next: [] };
    case 'running': {
      const down = listed(waitingOn.filter(({ why }) => why === 'outage').map(({ component }) => component));
      const why = down ? `It is waiting for ${down} to come back.` : 'It is still going.';
      const next: NextStep[] = [{ advice: 'To stop it:', action: { name: 'cancel' } }];
      return { label: 'Running', tone: 'busy', cause: down ? `Waiting on ${down}` : 'Running', why, next };
    }
    case 'unfinished':
      return failed('No end', 'No end recorded', 'Its events have no end: its process died, or it is still going.', [
        ...goOn('If its process is gone, resume it. Finished calls do not run again.'),
      ]);
    case 'crashed':
      return failed('Crashed', 'Process died', 'Its process died, and nothing has resumed it.', [
        ...goOn(`A worker will take it up, and finished calls do not run again. ${BY_HAND}`),
      ]);
    case 'failed':
      return explainThrow('Failed', 'Its code threw:', message);
    case 'set_aside': {
      const [, last] = KEPT_FAILING.exec(message ?? '') ?? [];
      if (last !== undefined) return explainThrow('Set aside', 'It failed on every attempt. The last time:', last);
      return failed('Set aside', 'Kept crashing its process', message ?? 'It kept crashing its process.', [
        { advice: 'Find out what kills its process, such as running out of memory.' },
        ...retry('Finished calls do not run again.'),
      ]);
    }
    case 'rolled_back':
      return explainRollback(run);
    case 'unreadable':
      return failed('Unreadable', 'Unreadable', message ?? 'It cannot be read.', [
        { advice: 'Upgrade evenkeel if a later version wrote it, or else restore it from a backup.' },
      ]);
    case 'stopped':
      return explainStop(run);
    case 'closed':
      return ready('Ready', `It is waiting for ${run.isTurn ? 'its chat' : 'a worker'} to take it up.`);
    default:
      return { label: status, tone: 'over', cause: status, why: message ?? '', next: [] };
  }
}

function settleDoubts({ reason, cause = {}, resumeAt, inDoubt }: RunStanding): NextStep[] {
  const { component = 'the write', callId, runId } = cause;
  const isStillOpen = reason === 'in_doubt' && callId !== undefined && resumeAt === undefined;
  // The stop names one write. A run's details list them all, but only its own.
  const named = isStillOpen && (runId !== undefined || !inDoubt) ? [{ name: component, callId, runId }] : [];
  return [...named, ...(inDoubt ?? []).map(({ name, callId }) => ({ name, callId }))].flatMap(({ name, ...call }) => [
    { advice: `Find out whether ${name} took effect. If it did:`, action: { name: 'resolve', ...call, done: true } },
    { advice: 'If it did not, let it run again:', action: { name: 'resolve', ...call, done: false } },
  ]);
}

/** Only a chat's route has the code of its turns, so neither a worker nor `runs resume` can go on with one. */
function forTurn({ advice, action }: NextStep): NextStep {
  if (action?.name === 'resume')
    return { advice: 'It goes on when its client reconnects, or sends the message again.' };
  return { advice: advice.replace('back to the workers', 'back to its chat'), action };
}

/**
 * Says how a run stands, why, and what a person can do next. The page, `evenkeel runs show` and alerts all use it.
 *
 * @example
 * for (const run of await keel.runs.list()) console.log(run.id, explainRun(run).why);
 */
export function explainRun(run: RunStanding, options: ExplainOptions = {}): RunExplanation {
  checkValue('explainRun', 'run', run, is.object);
  checkOptions('explainRun', options, { storeFlags: is.array });
  const explained = explainStatus({ ...run, message: run.message && redact(run.message) });
  const { tone } = explained;
  const needsPerson = run.needs ? run.needs === 'person' : (explained.needsPerson ?? tone === 'failed');
  // A running run's writes are under way, which looks the same in its store.
  const doubts = explained.next.length > 0 && tone !== 'busy' ? settleDoubts(run) : [];
  const steps = run.isTurn ? explained.next.map(forTurn) : explained.next;
  const next = [...doubts, ...steps].map((step) =>
    step.action ? { ...step, command: commandFor(run.id, step.action, options.storeFlags ?? []) } : step,
  );
  return { ...explained, needsPerson, next };
}
