import { join } from 'node:path';
import { countDrafts, searchOutage, withStalePath } from '../services/faults.ts';
import { type Faults, type Served, SIMULATED_KEY } from '../services/services.ts';
import { heading, table } from '../view/terminal.ts';
import { type Played, playBaseline, playGuarded } from './play.ts';
import { showScores } from './score.ts';
import { onStage, type Setup, type Stage } from './stage.ts';

/** Resolves to whether it ended as it is meant to. */
export type Story = (setup: Setup) => Promise<boolean>;

export const healthy: Story = async (setup) => {
  heading('With evenkeel');
  const { ending, drafts } = await onStage(setup, { cache: setup.library.search }, playGuarded);
  return ending === 'completed' && drafts > 0;
};

export const outage: Story = async (setup) => {
  const inOutage = (folder: string, play: (stage: Stage) => Promise<Played>): Promise<Played> =>
    onStage({ ...setup, folder }, { faults: searchOutage(folder), cache: withStalePath(setup.library.search) }, play);

  heading('The baseline');
  const baseline = await inOutage(join(setup.folder, 'baseline'), playBaseline);
  heading('With evenkeel');
  const guarded = await inOutage(setup.folder, playGuarded);

  heading(setup.provider ? "Side by side, without the model's requests" : 'Side by side');
  showScores([
    ['baseline', [baseline]],
    ['evenkeel', [guarded]],
  ]);
  return guarded.ending === 'completed';
};

export const stubborn: Story = async (setup) => {
  heading('With evenkeel');
  const { ending } = await onStage(setup, { faults: searchOutage(setup.folder) }, playGuarded);
  return ending === 'loop' || ending === 'completed';
};

export const revokedKey: Story = (setup) => {
  const faults: Faults = {
    model: ({ apiKey }) => (apiKey === SIMULATED_KEY && countDrafts(setup.folder) >= 3 ? { status: 401 } : undefined),
  };
  return onStage(setup, { faults }, async (stage) => {
    heading('With the first key');
    const first = await playGuarded(stage);
    if (first.ending === 'completed') return true;

    heading('The same run, with a new key');
    const second = await playGuarded({ ...stage, job: { ...stage.job, apiKey: 'new-key' } });
    showRepeats(stage.services.traffic);
    return second.ending === 'completed';
  });
};

export function showRepeats(traffic: Served[]): void {
  const to = (name: Served['service']): number => traffic.filter(({ service }) => service === name).length;
  heading('Over both attempts');
  table([
    ['Seen by the local servers', 'count'],
    ['Search requests', to('search')],
    ['Simulated model requests', to('model')],
    ['Requests answered twice', traffic.filter(({ outcome }) => outcome === 'repeated').length],
    ['Notifications', to('notifications')],
  ]);
}
