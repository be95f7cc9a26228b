import { join } from 'node:path';
import { showRequests } from '../view/request-chart.ts';
import { heading, paragraph } from '../view/terminal.ts';
import { startContest } from './contest.ts';
import { BAD_DAY } from './days.ts';
import { type Score, showScores } from './score.ts';
import type { Story } from './stories.ts';

export const badDay: Story = async (setup) => {
  const { lanes, scores } = await startContest(setup, BAD_DAY, [
    { name: 'baseline', folder: join(setup.folder, 'baseline'), baseline: {} },
    { name: 'evenkeel', folder: setup.folder },
  ]);
  heading('Requests, second by second');
  const [baseline, guarded] = (await showRequests(lanes, scores)) as [Score, Score];

  heading('Side by side');
  showScores([
    ['baseline', [baseline]],
    ['evenkeel', [guarded]],
  ]);
  console.log();
  for (const { name, error } of lanes) if (error) paragraph(`${name} ended with an error: ${error}`, 'red');
  paragraph(
    'The baseline retries with backoff and Retry-After, caps its turns and resumes from its saved steps. Both have the same tools, cache and model. For days drawn at random, add --compare 10.',
    'dim',
  );
  return guarded.reports === 1 && guarded.notifiedTwice === 0;
};
