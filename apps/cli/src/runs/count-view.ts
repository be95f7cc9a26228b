import { explainRun } from '@evenkeel/observe';
import type { DependencyWait, RunCounts, RunGroup } from '@evenkeel/runtime';
import { count, counted, duration } from '../account/format.ts';
import { type Cell, paint, table } from '../terminal/text.ts';

/** A group as it is printed. Its example is only an id, since a run's input may hold secrets. */
export interface ShownGroup extends Omit<RunGroup, 'example'> {
  title: string;
  why: string;
  example: string;
  /** The command of `evenkeel runs` that deals with it. */
  remedy: string;
}

export type ShownCounts = Omit<RunCounts, 'groups'> & { groups: ShownGroup[]; waitingOn: DependencyWait[] };

const REMEDIES: Record<string, string> = { answer: 'answer', 'top-up': 'top-up', rollback: 'rollback' };

export function toShownGroup({ example, ...group }: RunGroup): ShownGroup {
  const { cause: title, why, next } = explainRun(example);
  const special = next.map(({ action }) => REMEDIES[action?.name ?? '']).find(Boolean);
  const usual = example.reason === 'in_doubt' ? 'resolve' : example.status === 'unreadable' ? 'show' : 'retry';
  return { ...group, title, why, example: example.id, remedy: special ?? usual };
}

const age = (since: number): string => duration(Math.max(1, Math.round((Date.now() - since) / 1000)) * 1000);
const section = (title: string, heads: string[], rows: Cell[][]): string[] =>
  rows.length > 0 ? [`${paint('bold', title)}\n${table(heads, rows)}`] : [];

export function countsText({ total, byStatus, needs, groups, waitingOn }: ShownCounts): string {
  if (total === 0) return 'No runs.';
  const statuses = Object.entries(byStatus).sort(([, a], [, b]) => b - a);
  const groupsOf = (who: RunGroup['needs']): string[] => {
    const own = groups.filter((group) => group.needs === who);
    const unlisted = needs[who] - own.reduce((sum, group) => sum + group.count, 0);
    const rows = own.map(({ count: runs, filter, title, since, example, remedy }): Cell[] => [
      runs,
      { text: filter.cause ?? '-', style: 'cyan' },
      title,
      age(since),
      who === 'person' ? remedy : '-',
      { text: example, style: 'dim', isWhole: true },
    ]);
    if (unlisted > 0) rows.push([unlisted, '-', 'Other causes']);
    const title = `Waiting for a ${who}: ${count(needs[who])}`;
    return section(title, ['RUNS', 'CAUSE', 'WHAT', 'OLDEST', 'NEXT', 'EXAMPLE'], rows);
  };
  const waits = waitingOn.map(({ runIds, calls, component, why, since }): Cell[] => [
    runIds.length,
    calls,
    component,
    why === 'queue' ? 'their turn' : 'its return',
    age(since),
  ]);
  const hint = 'Give --cause to list, retry, top-up, answer or cancel. `runs show` explains an example.';
  return [
    `${counted(total, 'run')}: ${statuses.map(([status, runs]) => `${count(runs)} ${status}`).join(', ')}`,
    ...groupsOf('person'),
    ...groupsOf('worker'),
    ...groupsOf('client'),
    ...section('Waiting on a dependency', ['RUNS', 'CALLS', 'DEPENDENCY', 'FOR', 'LONGEST'], waits),
    ...(needs.person > 0 ? [paint('dim', hint)] : []),
  ].join('\n\n');
}
