import { writeFile } from 'node:fs/promises';
import type OpenAI from 'openai';
import pMap from 'p-map';
import { NOTIFY, PLAN, reminder, SKIPPED, SUBTASKS, WRITE_SECTION } from './prompts.ts';
import { readReply } from './read-reply.ts';
import { isDrafted, renderReport, type Section } from './report.ts';
import { describeTools, type ToolName } from './tools.ts';

export type ChatRequest = OpenAI.ChatCompletionCreateParamsNonStreaming;

export interface ToolResult {
  status: 'ok' | 'degraded' | 'partial' | 'failed';
  data?: unknown;
}

/** How a scenario has both agents work. */
export interface Habits {
  /** Subtasks under way at once. */
  atOnce: number;
  streams: boolean;
  /** The user hears of each section, and not only of the report. */
  notifiesOfEach: boolean;
  /** How long a call waits for a service that is down. */
  waitMs: number;
}

export interface Job extends Habits {
  question: string;
  /** The titles of the passages that the plan can draw on, most relevant first. */
  contents: string[];
  /** Where the drafts, the report and the saved run go. */
  folder: string;
  model: string;
  baseURL: string;
  apiKey: string;
}

/** All that differs between the guarded agent and the baseline. */
export interface Agent {
  chat(request: ChatRequest): Promise<OpenAI.ChatCompletion>;
  tools: Record<ToolName | 'no_such_tool', (input: unknown) => Promise<ToolResult>>;
  step<Value>(name: string, fn: () => Promise<Value>): Promise<Value>;
  /** Model turns in one subtask. Default: no limit. */
  maxTurns?: number;
}

export const streamed = (request: ChatRequest): OpenAI.ChatCompletionCreateParamsStreaming => ({
  ...request,
  stream: true,
  stream_options: { include_usage: true },
});

/** Plans the subtasks, drafts a section for each, writes the report and tells the user. */
export async function research(job: Job, agent: Agent): Promise<Section[]> {
  const topics = await agent.step('plan', () => plan(job, agent));
  async function subtask(topic: string, index: number): Promise<Section> {
    const number = index + 1;
    const section = await agent.step(`${number}/${topics.length} ${topic}`, () => draft(job, agent, topic, number));
    if (job.notifiesOfEach && isDrafted(section))
      await agent.step(`notify of ${number}`, () => notify(job, agent, `Section ${number} is ready: ${topic}.`));
    return section;
  }
  // A subtask that fails does not keep the others from their drafts.
  const sections = await pMap(topics, subtask, { concurrency: job.atOnce, stopOnError: false }).catch(
    ({ errors }: AggregateError) => Promise.reject(errors[0]),
  );
  await agent.step('report', () => writeFile(`${job.folder}/report.md`, renderReport(job, sections)));

  const news = `The report is ready, with ${sections.filter(isDrafted).length} of ${sections.length} sections.`;
  await agent.step('notify', () => notify(job, agent, news));
  return sections;
}

async function notify(job: Job, agent: Agent, news: string): Promise<void> {
  await converse(job, agent, { system: NOTIFY, user: news, offered: [], goal: 'send_notification' });
}

async function plan({ model, question, contents }: Job, { chat }: Agent): Promise<string[]> {
  const user = `Question: ${question}\n\nContents:\n${contents.map((title) => `- ${title}`).join('\n')}`;
  const { text } = readReply(await chat({ model, messages: opening(PLAN, user) }));
  const listed = [...text.matchAll(/^\s*(?:\d+[.)]|[-*])\s+(.+)$/gm)].map(([, topic]) => String(topic).trim());
  return listed.length > 0 ? listed.slice(0, SUBTASKS) : [question];
}

async function draft(job: Job, agent: Agent, topic: string, section: number): Promise<Section> {
  const { reached, degraded, text } = await converse(job, agent, {
    system: WRITE_SECTION,
    user: `Question: ${job.question}\nTopic: ${topic}`,
    offered: ['search', 'read_file'],
    goal: 'write_draft',
    fixedInput: { section },
  });
  if (!reached) return { topic, status: 'skipped', text: text.replace(SKIPPED, '').trim() || 'No draft was written.' };
  return { topic, status: degraded ? 'degraded' : 'drafted', text };
}

interface Errand {
  system: string;
  user: string;
  offered: ToolName[];
  /** The tool whose success ends the conversation. */
  goal: ToolName;
  /** Added to that tool's input, whatever the model says. */
  fixedInput?: object;
}

interface Ending {
  reached: boolean;
  degraded: boolean;
  /** What the goal's tool was sent, or else the model's last words. */
  text: string;
}

/** The ordinary tool loop. It has no limit of its own: that is up to `agent`. */
async function converse({ model }: Job, { chat, tools, maxTurns = Infinity }: Agent, errand: Errand): Promise<Ending> {
  const { goal, fixedInput } = errand;
  const offered = [...errand.offered, goal];
  const messages = opening(errand.system, errand.user);
  let degraded = false;
  let reminded = false;

  for (let turn = 0; turn < maxTurns; turn++) {
    const { message, text, calls } = readReply(await chat({ model, messages, tools: describeTools(offered) }));
    messages.push(message);
    if (calls.length === 0) {
      if (reminded || text.includes(SKIPPED)) return { reached: false, degraded, text };
      messages.push({ role: 'user', content: reminder(goal) });
      reminded = true;
    }
    for (const { id, name, input } of calls) {
      const known = offered.find((tool) => tool === name);
      const result = await (known
        ? tools[known](known === goal ? { ...input, ...fixedInput } : input)
        : tools.no_such_tool({ name, offered }));
      if (known === goal && result.status === 'ok') return { reached: true, degraded, text: String(input.text) };
      degraded ||= result.status === 'degraded';
      messages.push({ role: 'tool', tool_call_id: id, content: JSON.stringify(result) });
    }
  }
  return { reached: false, degraded, text: `Reached the cap of ${maxTurns} turns.` };
}

function opening(system: string, user: string): ChatRequest['messages'] {
  return [
    { role: 'system', content: system },
    { role: 'user', content: user },
  ];
}
