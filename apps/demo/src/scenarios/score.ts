import { existsSync } from 'node:fs';
import { countDrafts } from '../services/faults.ts';
import type { Served } from '../services/services.ts';
import { table } from '../view/terminal.ts';

/** Read from the disk and the servers. No agent is asked how it did. */
export interface Score {
  reports: number;
  drafts: number;
  requests: number;
  refused: number;
  repeated: number;
  cut: number;
  notified: number;
  notifiedTwice: number;
  seconds: number;
}

export function score(folder: string, traffic: Served[], seconds: number): Score {
  const asked = traffic.filter(({ service }) => service !== 'notifications');
  const sent = traffic.filter(({ service }) => service === 'notifications');
  const count = (requests: Served[], outcome: Served['outcome']): number =>
    requests.filter((request) => request.outcome === outcome).length;
  return {
    reports: Number(existsSync(`${folder}/report.md`)),
    drafts: countDrafts(folder),
    requests: asked.length,
    refused: asked.filter(({ outcome }) => typeof outcome === 'number').length,
    repeated: count(asked, 'repeated'),
    cut: count(asked, 'cut'),
    notified: count(sent, 'served'),
    notifiedTwice: count(sent, 'repeated'),
    seconds,
  };
}

export const wasted = ({ refused, repeated, cut }: Score): number => refused + repeated + cut;

const ROWS: Record<string, (score: Score) => number> = {
  'Reports finished': ({ reports }) => reports,
  'Drafts written': ({ drafts }) => drafts,
  'Model and search requests': ({ requests }) => requests,
  'Requests wasted': wasted,
  '  refused': ({ refused }) => refused,
  '  answered twice': ({ repeated }) => repeated,
  '  cut off': ({ cut }) => cut,
  'Notifications delivered': ({ notified }) => notified,
  'Notifications sent twice': ({ notifiedTwice }) => notifiedTwice,
  Seconds: ({ seconds }) => seconds,
};

/** A column for each agent, with the sums of its runs. */
export function showScores(columns: [name: string, runs: Score[]][]): void {
  table([
    ['', ...columns.map(([name]) => name)],
    ...Object.entries(ROWS).map(([label, read]) => [
      label,
      ...columns.map(([, runs]) => Math.round(runs.reduce((sum, run) => sum + read(run), 0))),
    ]),
  ]);
}
