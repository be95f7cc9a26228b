// An agent in a process of its own, so that it can be killed. A restart is given the same orders.
import { traceFile } from '@evenkeel/observe';
import { runBaseline } from '../agent/baseline.ts';
import { runGuarded } from '../agent/guarded.ts';
import type { Job } from '../agent/research.ts';
import { createTools, type ToolSettings } from '../agent/tools.ts';
import type { AgentEvent } from '../view/timeline.ts';

export interface Orders {
  job: Job;
  toolSettings: ToolSettings;
  /** Absent for the guarded agent. */
  baseline?: { maxAttempts?: number };
}

export type Message = 'ready' | { event: AgentEvent } | { error: string };

const send = (message: Message): unknown => process.send?.(message);

async function work({ job, toolSettings, baseline }: Orders): Promise<void> {
  const tools = createTools(toolSettings);
  const onEvent = (event: AgentEvent): unknown => send({ event });
  if (baseline) return void (await runBaseline(job, tools, onEvent, baseline.maxAttempts));
  const trace = traceFile(`${job.folder}/trace.jsonl`);
  const result = await runGuarded(job, tools, [trace, onEvent]).finally(() => trace.close());
  if (result.status !== 'completed') throw new Error(result.message);
}

process.once('disconnect', () => process.exit());
process.once('message', (orders: Orders) =>
  work(orders)
    .catch((error: Error) => send({ error: error.message }))
    .finally(() => process.channel?.unref()),
);
send('ready');
