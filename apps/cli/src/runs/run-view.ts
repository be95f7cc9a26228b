import { redact, redactValue } from '@evenkeel/errors';
import { explainRun, type NextStep } from '@evenkeel/observe';
import type { RollbackReport, RunDetails, RunInfo, Usage } from 'evenkeel';
import type { Account, Tone } from '../account/account.ts';
import { cost } from '../account/format.ts';
import { historyOf, lifeFigures } from '../account/history.ts';
import { type Cell, counted, paint, type Style, safe, table } from '../terminal/text.ts';

const MAX_VALUE_CHARS = 300;
const STYLES: Record<string, Style> = {
  completed: 'green',
  running: 'cyan',
  stopped: 'yellow',
  closed: 'dim',
  rolled_back: 'dim',
};
const TONE_STYLES: Record<Tone, Style> = { good: 'green', busy: 'cyan', paused: 'yellow', failed: 'red', over: 'dim' };
const MAX_ROWS = 10;

const time = (at: number): string => `${new Date(at).toISOString().slice(0, 19).replace('T', ' ')}Z`;
const valueText = (value: unknown): string => (value === undefined ? '' : JSON.stringify(value));

const usageText = (usage: Usage): string =>
  [counted(usage.calls, 'call'), counted(usage.tokens, 'token'), cost(usage), `${usage.retries} retried`].join(', ');

const waitText = ({ calls, component, why, since }: NonNullable<RunDetails['waitingOn']>[number]): string =>
  `${counted(calls, 'call')} ${why === 'queue' ? `in the queue for ${component}` : `until ${component} is back`}, since ${time(since)}`;

export function statusCell({ status, reason }: { status: string; reason?: string }): Extract<Cell, object> {
  return { text: reason ? `${status} (${reason})` : status, style: STYLES[status] ?? 'red' };
}

/** The store keeps values whole, for replay. What is printed has no secrets, and survives JSON. */
export function shownInfo<Info extends RunInfo>(run: Info): Info {
  return { ...run, input: redactValue(run.input), message: run.message && redact(run.message) };
}

export function shownDetails(run: RunDetails): RunDetails {
  return {
    ...shownInfo(run),
    value: redactValue(run.value),
    steps: run.steps.map((step) => ({ ...step, value: redactValue(step.value) })),
    inDoubt: run.inDoubt.map((write) => ({ ...write, input: redactValue(write.input) })),
  };
}

export function listText(runs: RunInfo[]): string {
  const row = (run: RunInfo): Cell[] => {
    const { id, usage, updatedAt } = run;
    return [
      { text: id, style: 'bold', isWhole: true },
      statusCell(run),
      usage?.calls ?? '-',
      usage ? cost(usage) : '-',
      time(updatedAt),
      run.needs ? explainRun(run).cause : '',
    ];
  };
  return runs.length === 0 ? 'No runs.' : table(['RUN', 'STATUS', 'CALLS', 'SPEND', 'UPDATED', 'CAUSE'], runs.map(row));
}

function facts(given: Record<string, string | undefined | false>): string {
  return Object.entries(given)
    .flatMap(([label, fact]) => (fact ? `${paint('dim', label.padEnd(12))}${safe(fact)}` : []))
    .join('\n');
}

export function rollbackText({ undone, failed, irreversible }: RollbackReport): string {
  return facts({
    Undone: undone.join(', ') || 'nothing',
    'Not undone': failed.map(({ name, error }) => `${name} (${error.message})`).join(', '),
    'No undo': irreversible.join(', '),
  });
}

function stepsText(steps: RunDetails['steps'], limit: number): string {
  const first = Math.max(steps.length - limit, 0);
  const rows = steps
    .slice(first)
    .map(({ name, kind, agent, status, value, error, undone }, index): Cell[] => [
      first + index,
      agent ? `${agent}/${name}` : name,
      kind,
      statusCell({ status: undone ? 'undone' : status, reason: error?.reason }),
      safe(error?.message ?? valueText(value), 60),
    ]);
  const earlier = first > 0 ? `\n${paint('dim', `… after ${counted(first, 'earlier step')}; --steps shows more`)}` : '';
  return table(['#', 'STEP', 'KIND', 'STATUS', 'RESULT'], rows) + earlier;
}

function divergedText({ passedOver, kind, name, agent, callId }: NonNullable<RunDetails['diverged']>): string {
  const first = `${kind} ${agent ? `${agent}/` : ''}${name} (${callId})`;
  return `a resume passed over ${counted(passedOver, 'saved call')}, starting with ${first}`;
}

function nextText(next: NextStep[]): string {
  const lines = next.map(
    ({ advice, command }) => `  ${safe(advice)}${command ? `\n    ${paint('cyan', safe(command))}` : ''}`,
  );
  return [paint('bold', 'Next'), ...lines].join('\n');
}

const andMore = (all: unknown[]): string =>
  all.length > MAX_ROWS ? `\n${paint('dim', `… and ${all.length - MAX_ROWS} more; --json has them all`)}` : '';

function historyText(account: Account): string | false {
  const history = historyOf(account);
  const rows = history.slice(-MAX_ROWS).map((item): Cell[] => {
    if ('what' in item) return [time(item.at), item.by ?? 'someone', item.what];
    const { startedAt, number, cause, tone } = item;
    return [time(startedAt), `life ${number}`, { text: cause, style: TONE_STYLES[tone] }, lifeFigures(item)];
  });
  return history.length > 1 && table(['WHEN', 'WHO', 'WHAT', 'USED'], rows) + andMore(history);
}

function spendText({ spend }: Account): string | false {
  const charged = spend.filter(({ tokens, usd }) => tokens > 0 || usd > 0);
  const rows = charged.slice(0, MAX_ROWS).map((line) => [line.name, line.calls, line.tokens, cost(line)]);
  return charged.length > 1 && table(['SPENT BY', 'CALLS', 'TOKENS', 'COST'], rows) + andMore(charged);
}

export function detailsText(run: RunDetails, account: Account, stepLimit: number): string {
  const { label, tone, why, next, usage } = account;
  const about = facts({
    Why: why,
    Waiting: run.waitingOn?.map(waitText).join('; '),
    'Resume at': run.resumeAt !== undefined && time(run.resumeAt),
    Tenant: run.tenant,
    Input: safe(valueText(run.input), MAX_VALUE_CHARS),
    Result: safe(valueText(run.value), MAX_VALUE_CHARS),
    Used: usageText(usage),
    Diverged: run.diverged && divergedText(run.diverged),
    Started: time(run.createdAt),
    Updated: time(run.updatedAt),
  });
  const doubts = run.inDoubt.map(({ name, input, idempotencyKey }) =>
    facts({ 'In doubt': `${name} ${safe(valueText(input), MAX_VALUE_CHARS)}`, 'Its key': idempotencyKey }),
  );
  return [
    `${paint('bold', safe(run.id))}  ${paint(TONE_STYLES[tone], label)}\n${about}`,
    historyText(account),
    spendText(account),
    run.steps.length > 0 && stepsText(run.steps, stepLimit),
    run.rollback && rollbackText(run.rollback),
    ...doubts,
    next.length > 0 && nextText(next),
  ]
    .filter(Boolean)
    .join('\n\n');
}
