import { SUBTASKS } from '../agent/prompts.ts';
import type { Habits } from '../agent/research.ts';
import type { Served } from '../services/services.ts';
import type { Orders } from './agent-process.ts';
import { type Day, faultsOf } from './days.ts';
import { type Score, score } from './score.ts';
import { onStage, type Setup } from './stage.ts';
import { supervise } from './supervise.ts';

const HABITS: Habits = { atOnce: SUBTASKS, streams: true, notifiesOfEach: true, waitMs: 60_000 };
const LATENCY_MS = 300;

export interface Contender extends Pick<Orders, 'baseline'> {
  name: string;
  folder: string;
}

export interface Lane {
  name: string;
  /** It grows as the agent works. */
  traffic: Served[];
  killedAtMs?: number;
  endedAtMs?: number;
  error?: string;
}

export interface Contest {
  lanes: Lane[];
  scores: Promise<Score[]>;
}

/** Starts the agents together. Each has its own services, with the same tools, cache, model and faults. */
export async function startContest(setup: Setup, day: Day, contenders: Contender[]): Promise<Contest> {
  const entries = await Promise.all(
    contenders.map(async (one) => ({
      ...one,
      agent: await supervise(),
      lane: { name: one.name, traffic: [] } as Lane,
    })),
  );
  const cache = day.hasCache ? setup.library.search : undefined;

  const scores = entries.map(({ folder, baseline, agent, lane }) => {
    const options = { faults: faultsOf(day, agent.kill), cache, latencyMs: LATENCY_MS, habits: HABITS };
    return onStage({ ...setup, folder }, options, async ({ job, toolSettings, services }) => {
      lane.traffic = services.traffic;
      const timer = typeof day.killAt === 'number' ? setTimeout(agent.kill, day.killAt) : undefined;
      const startedAt = performance.now();
      const onKilled = (): void => {
        lane.killedAtMs = performance.now() - startedAt;
      };
      lane.error = await agent.run({ job, toolSettings, baseline }, { onKilled });
      lane.endedAtMs = performance.now() - startedAt;
      clearTimeout(timer);
      return score(folder, services.traffic, lane.endedAtMs / 1000);
    });
  });
  return { lanes: entries.map(({ lane }) => lane), scores: Promise.all(scores) };
}
