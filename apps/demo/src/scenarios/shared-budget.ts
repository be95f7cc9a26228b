import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { gateAdmin, startGate } from '@evenkeel/gate';
import { type KeelEvent, memoryLedger } from 'evenkeel';
import { heading, table } from '../view/terminal.ts';
import { Timeline } from '../view/timeline.ts';
import type { Briefing } from './colleague.ts';
import { onStage } from './stage.ts';
import type { Story } from './stories.ts';

const NAMES = ['planner', 'researcher', 'reviewer'];
const OWN_CALLS = 50;
const SHARED_CALLS = 12;

const after = (index: number): number => (index + 1) % NAMES.length;

export const sharedBudget: Story = (setup) =>
  onStage(setup, {}, async ({ job, services }) => {
    const token = randomUUID();
    const openai = { url: job.baseURL, apiKey: job.apiKey };
    const gate = await startGate({ ledger: memoryLedger(), adminToken: token, openai, port: 0 });
    const agents = NAMES.map(() => fork(new URL('colleague.ts', import.meta.url)));
    const exited = Promise.all(agents.map((agent) => once(agent, 'exit')));
    try {
      const started = Promise.all(agents.map(async (agent) => String((await once(agent, 'message'))[0])));
      const died = Promise.race(agents.map((agent) => once(agent, 'exit')));
      const urls = await Promise.race([started, died.then(() => Promise.reject(new Error('An agent did not start.')))]);

      heading('Three processes, one budget');
      const timeline = new Timeline();
      for (const [index, agent] of agents.entries()) {
        agent.on('message', narrator(timeline, `${NAMES[index]} (pid ${agent.pid})`, `${NAMES[after(index)]}`));
        agent.send({
          gateUrl: gate.url,
          colleagueUrl: `${urls[after(index)]}`,
          model: job.model,
          ownCalls: OWN_CALLS,
          tracePath: `${job.folder}/trace.jsonl`,
        } satisfies Briefing);
      }

      const budget = await gateAdmin({ url: gate.url, token }).create({ calls: SHARED_CALLS });
      const body = JSON.stringify({ question: job.question });
      const response = await fetch(`${urls[0]}`, { method: 'POST', headers: budget.headers, body });
      const { stopped } = (await response.json()) as { stopped?: string };
      const { spent } = await budget.status();

      heading('At the gate');
      table([
        ['Model calls', 'count'],
        ["Allowed by each agent's own cap", OWN_CALLS],
        ['Allowed by the shared budget', SHARED_CALLS],
        ['Charged by the gate', spent.calls],
        ['Seen by the model', services.traffic.length],
      ]);
      return stopped === 'budget';
    } finally {
      for (const agent of agents) agent.kill();
      await Promise.all([exited, gate.close()]);
    }
  });

/** An agent is in several nested runs at once and all of them stop, so only its first stop is shown. */
function narrator(timeline: Timeline, who: string, colleague: string): (event: KeelEvent) => void {
  let hasStopped = false;
  return (event) => {
    if (event.type === 'call.started' && event.kind === 'tool') timeline.say('→', [], `${who} asks the ${colleague}`);
    if (event.type !== 'run.finished' || event.status !== 'stopped' || hasStopped) return;
    hasStopped = true;
    timeline.say('■', 'red', `${who} stopped as "${event.reason}"`);
  };
}
