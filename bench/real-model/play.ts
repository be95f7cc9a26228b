import { setTimeout as sleep } from 'node:timers/promises';
import { elapsedMs } from '../measure.ts';
import type { Case } from './cases.ts';
import { CLIENTS, type Client, type Connection } from './clients.ts';
import { ModelServer, type Programs } from './server.ts';
import { saveNotes, type Task } from './tasks.ts';

const CHUNKS_BEFORE_KILL = 3;

export interface Result {
  finished: number;
  requests: number;
  seconds: number;
  /** Of the tasks that ended in one. In the rest of those that were not finished, the model did not deliver. */
  errors: string[];
  /** What evenkeel charged, and what the replies that reached the tasks reported. */
  tokens: { charged: number; reported: number; reportedWritten: number; written: number };
}

/** Runs one case's tasks through one client, on a server of its own. */
export async function play(
  programs: Programs,
  { tasks, isAtOnce, downMs, timeoutInCalls, ...capacity }: Case,
  connect: (connection: Connection) => Client,
  onEvent: Connection['onEvent'],
): Promise<Result> {
  const server = await ModelServer.start(programs, capacity);
  const baseURL = `${server.url}/v1`;
  const result: Result = {
    finished: 0,
    requests: 0,
    seconds: 0,
    errors: [],
    tokens: { charged: 0, reported: 0, reportedWritten: 0, written: 0 },
  };
  let restarted: Promise<void> | undefined;

  const watchedFetch: typeof fetch = async (...request) => {
    result.requests++;
    const response = await fetch(...request);
    if (!downMs || restarted) return response;
    let chunks = 0;
    const killer = new TransformStream({
      transform(chunk, stream) {
        stream.enqueue(chunk);
        if (++chunks === CHUNKS_BEFORE_KILL)
          restarted ??= server
            .kill()
            .then(() => sleep(downMs))
            .then(() => server.load());
      },
    });
    return new Response(response.body?.pipeThrough(killer), response);
  };

  const counted =
    (task: Task): Task =>
    (chat) =>
      task(async (request) => {
        const reply = await chat(request);
        result.tokens.reported += reply.usage?.total_tokens ?? 0;
        result.tokens.reportedWritten += reply.usage?.completion_tokens ?? 0;
        return reply;
      });

  try {
    const timeoutMs = timeoutInCalls && Math.ceil(timeoutInCalls * (await timeOfOneCall(baseURL)));
    const client = connect({ baseURL, fetch: watchedFetch, timeoutMs, onEvent });
    const run = async (task: Task, index: number): Promise<void> => {
      try {
        const { isFinished, tokens = 0 } = await client(counted(task), index % 2 === 0);
        result.tokens.charged += tokens;
        if (isFinished) result.finished++;
      } catch (error) {
        result.errors.push((error as Error).message);
      }
    };
    result.seconds =
      (await elapsedMs(async () => {
        if (isAtOnce) await Promise.all(tasks.map(run));
        else for (const [index, task] of tasks.entries()) await run(task, index);
      })) / 1000;
    if (downMs && !restarted) throw new Error('No stream was long enough for the kill.');
    await restarted;
    result.tokens.written = await server.tokensWritten();
    return result;
  } finally {
    await server.kill();
  }
}

/** With the shared start of the prompt in the server's cache, as the tasks will find it. */
async function timeOfOneCall(baseURL: string): Promise<number> {
  const client = CLIENTS.sdk({ baseURL, timeoutMs: undefined, onEvent: undefined });
  await client(saveNotes(['feed the cat']), false);
  return elapsedMs(() => client(saveNotes(['walk the dog']), false));
}
