import { setTimeout as sleep } from 'node:timers/promises';
import { type Context, Hono } from 'hono';
import { streamSSE } from 'hono/streaming';
import type { ChatRequest } from '../agent/research.ts';
import type { Library } from '../documents/library.ts';
import { type Listening, listen } from './listen.ts';
import { complete, inChunks } from './simulated-model.ts';

export const SIMULATED_KEY = 'simulated-key';

const ERRORS = {
  401: { message: 'Incorrect API key provided.', type: 'invalid_request_error', code: 'invalid_api_key' },
  429: { message: 'Too Many Requests', type: 'rate_limit_error', code: 'rate_limit_exceeded' },
  503: { message: 'Service Unavailable', type: 'server_error' },
};

type Service = 'search' | 'model' | 'notifications';

/** `cut` ends a stream half way. `lost` does what was asked, and never answers. */
export type Failure = { status: keyof typeof ERRORS; retryAfterSeconds?: number } | 'cut' | 'lost';

/** Decides whether a request fails. `atMs` counts from the first request to any service. */
export type Fault = (request: { atMs: number; apiKey?: string }) => Failure | undefined;

export type Faults = Partial<Record<Service, Fault>>;

/** One request, as the server saw it. It is `repeated` if the same one had been served before. */
export interface Served {
  service: Service;
  atMs: number;
  outcome: 'served' | 'repeated' | 'cut' | keyof typeof ERRORS;
}

export interface ServiceOptions {
  faults?: Faults;
  /** A copy of the search index that is always up. */
  cache?: Library['search'];
  /** How long the model takes to answer, and the inbox to confirm a message. Default: 25. */
  latencyMs?: number;
}

export interface Services extends Listening {
  /** What the servers saw, whatever the agent believes. */
  traffic: Served[];
}

/** Starts the search service and its cache, the notification inbox and the simulated model, on loopback. */
export async function startServices(
  library: Library,
  { faults = {}, cache, latencyMs = 25 }: ServiceOptions,
): Promise<Services> {
  const traffic: Served[] = [];
  const seen = new Set<string>();
  let firstAt: number | undefined;

  const serve =
    <Body>(service: Service, answer: (body: Body, context: Context, isCut: boolean) => Response | Promise<Response>) =>
    async (context: Context): Promise<Response> => {
      const body = await context.req.text();
      firstAt ??= performance.now();
      const atMs = performance.now() - firstAt;
      const failure = faults[service]?.({ atMs, apiKey: context.req.header('authorization')?.replace('Bearer ', '') });
      if (typeof failure === 'object') {
        const { status, retryAfterSeconds } = failure;
        traffic.push({ service, atMs, outcome: status });
        context.header('retry-after', retryAfterSeconds?.toString());
        return context.json({ error: ERRORS[status] }, status);
      }
      const isCut = failure === 'cut';
      traffic.push({ service, atMs, outcome: isCut ? 'cut' : seen.has(body) ? 'repeated' : 'served' });
      if (!isCut) seen.add(body);
      return failure === 'lost' ? new Promise(() => {}) : answer(JSON.parse(body), context, isCut);
    };

  function answerAsModel(request: ChatRequest, context: Context, isCut: boolean): Response | Promise<Response> {
    const completion = complete(request);
    if (!request.stream) return sleep(latencyMs, Response.json(completion));
    const chunks = inChunks(completion);
    return streamSSE(context, async (stream) => {
      for (const chunk of isCut ? chunks.slice(0, chunks.length / 2) : chunks) {
        await sleep(latencyMs / chunks.length);
        await stream.writeSSE({ data: JSON.stringify(chunk) });
      }
      if (!isCut) await stream.writeSSE({ data: '[DONE]' });
    });
  }

  const app = new Hono()
    .post(
      '/search',
      serve('search', ({ query }: { query: string }) => Response.json(library.search(query))),
    )
    .post('/cache', async ({ req }) => Response.json(cache?.((await req.json<{ query: string }>()).query) ?? []))
    .post('/v1/chat/completions', serve('model', answerAsModel))
    .post(
      '/notifications',
      serve('notifications', () => sleep(latencyMs, Response.json({ sent: true }))),
    );
  return { ...(await listen(app)), traffic };
}
