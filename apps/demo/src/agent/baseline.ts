import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import OpenAI, { OpenAIError } from 'openai';
import type { Section } from './report.ts';
import { type Agent, type Job, research, streamed, type ToolResult } from './research.ts';
import { noSuchTool, type Tools } from './tools.ts';

/** Model turns in one subtask. With nothing failing, it takes 3. */
const MAX_TURNS = 12;
/** The OpenAI SDK's own backoff. */
const BACKOFF = { firstMs: 500, maxMs: 8_000, jitter: 0.25 };
const ATTEMPTS_BEFORE_CACHE = 3;

/** Named as evenkeel's own events are, so that one timeline draws both agents. */
export type PlainEvent = { kind: 'tool' | 'step'; component: string } & (
  | { type: 'call.started'; input?: unknown }
  | { type: 'call.finished'; status: ToolResult['status']; value?: unknown; errors?: { message: string }[] }
);

type Failure = Error & { status?: number; headers?: Headers };

const isRateLimit = ({ status }: Failure): boolean => status === 429;

/** With no status, the SDK's error is a lost connection or a cut stream, and `fetch` throws a TypeError. */
const isTransient = (error: Failure): boolean =>
  error.status
    ? error.status >= 500 || [408, 409, 429].includes(error.status)
    : error instanceof OpenAIError || error instanceof TypeError;

/**
 * The same agent as a careful engineer writes it without evenkeel. It retries with backoff and Retry-After for as long
 * as the guarded agent waits, uses the cache, caps its turns, and saves each finished step for a restart.
 */
export function runBaseline(
  job: Job,
  tools: Tools,
  onEvent: (event: PlainEvent) => void,
  maxAttempts: number = Infinity,
): Promise<Section[]> {
  async function retry<Value>(fn: () => Promise<Value>, when = isTransient, attempts = maxAttempts): Promise<Value> {
    const deadline = Date.now() + job.waitMs;
    for (let attempt = 1; ; attempt++) {
      try {
        return await fn();
      } catch (thrown) {
        const error = thrown as Failure;
        if (!when(error) || attempt >= attempts || Date.now() >= deadline) throw error;
        const backoffMs = Math.min(BACKOFF.firstMs * 2 ** (attempt - 1), BACKOFF.maxMs);
        const namedMs = Number(error.headers?.get('retry-after')) * 1000;
        await sleep(
          namedMs ? namedMs * (1 + Math.random() * BACKOFF.jitter) : backoffMs * (1 - Math.random() * BACKOFF.jitter),
        );
      }
    }
  }

  // The SDK's own retries would miss a stream that is cut.
  const { completions } = new OpenAI({ baseURL: job.baseURL, apiKey: job.apiKey, maxRetries: 0 }).chat;
  const chat: Agent['chat'] = (request) =>
    retry<OpenAI.ChatCompletion>(() =>
      job.streams ? completions.stream(streamed(request)).finalChatCompletion() : completions.create(request),
    );

  const ok = (data: unknown): ToolResult => ({ status: 'ok', data });
  async function search(input: unknown): Promise<ToolResult> {
    const { searchCache } = tools;
    if (!searchCache) return retry(() => tools.search(input)).then(ok);
    return retry(() => tools.search(input), isTransient, ATTEMPTS_BEFORE_CACHE).then(ok, async () => ({
      status: 'degraded',
      data: await searchCache(input),
    }));
  }

  const tool =
    (component: string, fn: (input: unknown) => Promise<ToolResult>) =>
    async (input: unknown): Promise<ToolResult> => {
      onEvent({ type: 'call.started', kind: 'tool', component, input });
      const result = await fn(input).catch(({ message }: Error) => ({
        status: 'failed' as const,
        errors: [{ message }],
      }));
      onEvent({ type: 'call.finished', kind: 'tool', component, ...result });
      return result;
    };

  mkdirSync(`${job.folder}/progress`, { recursive: true });
  const step: Agent['step'] = async (component, fn) => {
    const path = `${job.folder}/progress/${hash('sha256', component)}.json`;
    if (existsSync(path)) return JSON.parse(readFileSync(path, 'utf8')).value;
    onEvent({ type: 'call.started', kind: 'step', component });
    const value = await fn();
    writeFileSync(`${path}.new`, JSON.stringify({ value }));
    renameSync(`${path}.new`, path);
    onEvent({ type: 'call.finished', kind: 'step', component, status: 'ok', value });
    return value;
  };

  const plainTools = {
    search: tool('search', search),
    read_file: tool('read_file', (input) => tools.readFile(input).then(ok)),
    write_draft: tool('write_draft', (input) => tools.writeDraft(input).then(ok)),
    // After any other failure, the message may have gone out.
    send_notification: tool('send_notification', (input) =>
      retry(() => tools.sendNotification(input), isRateLimit).then(ok),
    ),
    no_such_tool: tool('no_such_tool', noSuchTool),
  };
  return research(job, { chat, tools: plainTools, step, maxTurns: MAX_TURNS });
}
