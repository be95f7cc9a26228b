import { createKeel, type Keel, type KeelOptions, type RunResult, sqliteStore } from 'evenkeel';
import OpenAI from 'openai';
import type { Section } from './report.ts';
import { type Agent, type ChatRequest, type Job, research, streamed } from './research.ts';
import { noSuchTool, type Tools } from './tools.ts';

/** The research agent with evenkeel. Call it again with the same `job.folder`, and it resumes. */
export function runGuarded(job: Job, tools: Tools, onEvent: KeelOptions['onEvent']): Promise<RunResult<Section[]>> {
  const store = sqliteStore(`${job.folder}/runs.db`);
  // Nobody watches the text arrive, so a stream is held until it is whole, and one that is cut can be retried.
  const keel = createKeel({ store, onEvent, heal: { waitMs: job.waitMs, stream: 'whole' } });
  const guarded = guard(keel, job, tools);
  return keel
    .run({ id: 'research', goal: job.question, budget: { calls: 200, tokens: 1_000_000 } }, (run) =>
      research(job, { ...guarded, step: run.step }),
    )
    .finally(() => store.close());
}

/** Wraps the model and each tool. */
export function guard(keel: Keel, job: Job, tools: Tools): Pick<Agent, 'chat' | 'tools'> {
  // The SDK's own retries would multiply evenkeel's.
  const { completions } = new OpenAI({ baseURL: job.baseURL, apiKey: job.apiKey, maxRetries: 0 }).chat;
  const model = keel.model('chat', async (request: ChatRequest, { signal }) =>
    job.streams ? completions.stream(streamed(request), { signal }) : completions.create(request, { signal }),
  );
  const chat: Agent['chat'] = async (request) => {
    const reply = await model(request);
    return 'finalChatCompletion' in reply ? reply.finalChatCompletion() : reply;
  };

  const guardedTools = {
    search: keel.tool('search', tools.search, {
      effect: 'read',
      fallback: tools.searchCache && { name: 'cache', run: tools.searchCache },
    }),
    read_file: keel.tool('read_file', tools.readFile, { effect: 'read' }),
    write_draft: keel.tool('write_draft', tools.writeDraft, { effect: 'idempotent' }),
    // A message that may have gone out is not sent again. The model is told so, and the run goes on.
    send_notification: keel.tool('send_notification', tools.sendNotification, {
      effect: 'write',
      once: true,
      onDoubt: 'report',
    }),
    // Guarded too, so that a model that keeps inventing tools is seen to loop.
    no_such_tool: keel.tool('no_such_tool', noSuchTool, { effect: 'read' }),
  };

  return { chat, tools: guardedTools };
}
