import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import pMap from 'p-map';
import { heading, paragraph } from '../view/terminal.ts';
import { startContest } from './contest.ts';
import { seededDay } from './days.ts';
import { type Score, showScores, wasted } from './score.ts';
import type { Setup } from './stage.ts';

const SEEDS_AT_ONCE = 2;

const AGENTS = [
  { name: '3 attempts', baseline: { maxAttempts: 3 } },
  { name: 'baseline', baseline: {} },
  { name: 'evenkeel' },
];

type Scores = [impatient: Score, baseline: Score, guarded: Score];

/** Runs each agent through the days of seeds 1 to `count`, and prints the totals. */
export async function compare(setup: Setup, count: number): Promise<void> {
  heading(`Totals of ${count} seeded ${count === 1 ? 'day' : 'days'}`);
  let finished = 0;
  const days = await pMap(
    Array.from({ length: count }, (_, index) => index + 1),
    async (seed) => {
      const scores = await playSeed(setup, seed);
      if (process.stderr.isTTY) process.stderr.write(`  ${++finished} of ${count}\r`);
      return scores;
    },
    { concurrency: SEEDS_AT_ONCE },
  );

  showScores(AGENTS.map(({ name }, index) => [name, days.map((scores) => scores[index] as Score)]));
  const tally = (read: (score: Score) => number): string => {
    const signs = days.map(([, baseline, guarded]) => Math.sign(read(guarded) - read(baseline)));
    const [less, more] = [-1, 1].map((sign) => signs.filter((one) => one === sign).length);
    return `less on ${less} and more on ${more}`;
  };
  console.log();
  paragraph(
    `From a simulated model. Day by day against the baseline, evenkeel wasted ${tally(wasted)}. In whole seconds, it took ${tally(({ seconds }) => Math.round(seconds))}.`,
    'dim',
  );
}

async function playSeed(setup: Setup, seed: number): Promise<Scores> {
  const folder = await mkdtemp(join(setup.folder, 'day-'));
  const contenders = AGENTS.map((agent, index) => ({ ...agent, folder: join(folder, `${index}`) }));
  const { scores } = await startContest(setup, seededDay(seed), contenders);
  return (await scores.finally(() => rm(folder, { recursive: true }))) as Scores;
}
