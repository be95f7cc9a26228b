import { badDay } from './bad-day.ts';
import { crash } from './crash.ts';
import { BAD_DAY } from './days.ts';
import { sharedBudget } from './shared-budget.ts';
import { healthy, outage, revokedKey, type Story, stubborn } from './stories.ts';

export interface Scenario {
  play: Story;
  /** What is made to go wrong. */
  faults: string;
  /** The simulated model that it needs. Without one, it takes any model. */
  model?: string;
  /** Its faults are in the model's server, so any simulated model will do, and no other. */
  isSimulated?: boolean;
}

const { perSecond, outage: down } = BAD_DAY;

export const SCENARIOS = {
  'bad-day': {
    play: badDay,
    faults: `The model allows ${perSecond} requests a second, cuts a stream, and is down for ${down.forMs / 1000} seconds. Each agent is killed as its first notification arrives.`,
    isSimulated: true,
  },
  outage: {
    play: outage,
    faults: 'After three drafts, search answers 429 for ten minutes. The cache has one stale path.',
  },
  healthy: { play: healthy, faults: 'None are injected.' },
  stubborn: {
    play: stubborn,
    faults: 'After three drafts, search answers 429 for ten minutes. There is no cache, and the model never gives up.',
    model: 'simulated-stubborn',
  },
  'revoked-key': { play: revokedKey, faults: "After three drafts, the model's key is revoked.", model: 'simulated' },
  crash: { play: crash, faults: "After four drafts, the agent's process is killed." },
  'shared-budget': {
    play: sharedBudget,
    faults: 'Three agents each pass the question on to the next, without end.',
    model: 'simulated',
  },
} satisfies Record<string, Scenario>;
