import { setTimeout as sleep } from 'node:timers/promises';
import type { Lane } from '../scenarios/contest.ts';
import type { Served } from '../services/services.ts';
import { columns, paint, type Style } from './terminal.ts';

const ROW_MS = 1_000;
/** A row is printed this long after its second, since each lane's clock starts at its own first request. */
const LAG_MS = 500;

type Mark = [sign: string, style: Style, meaning: string];

const MARKS: Record<Served['outcome'], Mark> = {
  served: ['•', 'green', 'answered'],
  repeated: ['↺', 'magenta', 'answered twice'],
  cut: ['/', 'red', 'stream cut'],
  429: ['r', 'yellow', 'rate limit'],
  503: ['x', 'red', 'outage'],
  401: ['k', 'red', 'bad key'],
};
const LEGEND = [MARKS.served, MARKS[429], MARKS[503], MARKS.cut, MARKS.repeated];

/** Prints what each agent's servers see, a row a second, until `done` settles. */
export async function showRequests<Result>(lanes: Lane[], done: Promise<Result>): Promise<Result> {
  console.log(`  ${LEGEND.map(([sign, style, meaning]) => `${paint(style, sign)} ${meaning}`).join('   ')}\n`);
  columns(
    '',
    lanes.map(({ name }) => paint('bold', name)),
  );
  const startedAt = performance.now();
  for (let row = 0; lanes.some(({ endedAtMs = Infinity }) => endedAtMs >= row * ROW_MS); row++) {
    await Promise.race([done, sleep(Math.max(0, startedAt + (row + 1) * ROW_MS + LAG_MS - performance.now()))]);
    columns(
      `${row}s`,
      lanes.map((lane) => cell(lane, row)),
    );
  }
  return done;
}

function cell({ traffic, killedAtMs, endedAtMs, error }: Lane, row: number): string {
  const isNow = (atMs: number | undefined): boolean => atMs !== undefined && Math.floor(atMs / ROW_MS) === row;
  const requests = traffic.filter(({ atMs }) => isNow(atMs));
  const asked = requests.filter(({ service }) => service !== 'notifications');
  const isSentTwice = requests.some(({ service, outcome }) => service === 'notifications' && outcome === 'repeated');
  return [
    asked.map(({ outcome }) => paint(MARKS[outcome][1], MARKS[outcome][0])).join(''),
    isNow(killedAtMs) && paint(['bold', 'red'], 'SIGKILL'),
    isSentTwice && paint(['bold', 'magenta'], 'notified twice'),
    isNow(endedAtMs) && (error ? paint('red', 'failed') : paint(['bold', 'green'], 'done')),
  ]
    .filter(Boolean)
    .join(' ');
}
