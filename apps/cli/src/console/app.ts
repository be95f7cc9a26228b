import { setTimeout as delay } from 'node:timers/promises';
import { CheckpointError } from '@evenkeel/checkpoint';
import { redact } from '@evenkeel/errors';
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { streamSSE } from 'hono/streaming';
import { CliError } from '../cli-error.ts';
import type { Bundle } from '../page/bundle.ts';
import { fromOwnPage, refuse, withToken } from './access.ts';
import { type Loader, oneRun, overview, runList, type Sources } from './load-views.ts';
import { type About, type ActionBody, type ActionReply, type ErrorReply, MAX_RUNS_PER_ACTION } from './views.ts';

export interface AppSettings extends Sources {
  about: About;
  token: string;
  /** Recorded with each action. */
  by: string;
  bundle: Bundle;
}

const MAX_BODY_MB = 4;
const POLL_MS = 1_000;
/** A view that is slow to load is loaded less often, so that an open page takes about a fifth of the store's time. */
const REST_FACTOR = 4;
const MAX_REST_MS = 30_000;
const VIEWS = { overview, runs: runList, run: oneRun };

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>evenkeel</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/console.css">
<script type="module" src="/console.js"></script>
<body><noscript>The console needs JavaScript.</noscript></body>
</html>`;

const HEADERS = secureHeaders({
  strictTransportSecurity: false,
  xFrameOptions: 'DENY',
  // With no referrer at all, a browser may send `Origin: null` to the page's own server.
  referrerPolicy: 'same-origin',
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    connectSrc: ["'self'"],
    imgSrc: ['data:'],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
});

function toErrorReply(error: unknown): ErrorReply {
  const isKnown = error instanceof CliError || error instanceof CheckpointError;
  const code = isKnown ? error.code : error instanceof TypeError ? 'usage' : 'failed';
  return { error: { code, message: redact(error instanceof Error ? error.message : String(error)) } };
}

/** Sends a view now, and again whenever it has changed. It outlasts a store that is away for a while. */
function follow(context: Context, load: Loader<unknown>): Response {
  return streamSSE(context, async (stream) => {
    let last: { view: unknown; data: string } | undefined;
    while (!stream.aborted) {
      const began = performance.now();
      const view = await load().catch(toErrorReply);
      const data = view === last?.view ? (last?.data as string) : JSON.stringify(view);
      // The first load also reads the traces and fills the index, so it says little of the next.
      const restMs = last ? Math.min(MAX_REST_MS, REST_FACTOR * (performance.now() - began)) : 0;
      if (data !== last?.data) await stream.writeSSE({ data });
      last = { view, data };
      await delay(Math.max(POLL_MS, restMs), undefined, { ref: false });
    }
  });
}

async function act(context: Context, { runs, by }: AppSettings): Promise<Response> {
  const body: unknown = await context.req.json().catch(() => undefined);
  if (typeof body !== 'object' || body === null)
    return refuse(context, 400, 'usage', 'The body must be a JSON object.');
  const { target, action, dryRun } = body as ActionBody;
  if (Array.isArray(target) && target.length > MAX_RUNS_PER_ACTION)
    return refuse(context, 413, 'too_large', `One action takes up to ${MAX_RUNS_PER_ACTION} runs.`);
  const results = await runs.act(target, action, { by, dryRun, limit: MAX_RUNS_PER_ACTION });
  const shown = results.map((result) => (result.done ? result : { ...result, message: redact(result.message) }));
  return context.json({ results: shown } satisfies ActionReply);
}

/** The page and its code hold no data, and need no token. Only the one POST changes anything. */
export function createApp(settings: AppSettings): Hono {
  const { about, bundle, token } = settings;
  const app = new Hono();
  app.use(HEADERS, fromOwnPage, (context, next) => {
    context.header('cache-control', 'no-store');
    return next();
  });

  app.on('GET', ['/', '/runs', '/run'], (context) => context.html(PAGE));
  app.get('/console.js', (context) =>
    context.body(bundle.script, 200, { 'content-type': 'text/javascript; charset=utf-8' }),
  );
  app.get('/console.css', (context) => context.body(bundle.style, 200, { 'content-type': 'text/css; charset=utf-8' }));

  app.use('/api/*', withToken(token));
  app.get('/api/about', (context) => context.json(about));
  for (const [name, view] of Object.entries(VIEWS)) {
    app.get(`/api/${name}`, async (context) => {
      const load = view(settings, context.req.query());
      // Nobody reads the body of a HEAD, so its stream would never end.
      const isLive = context.req.method === 'GET' && context.req.header('accept') === 'text/event-stream';
      return isLive ? follow(context, load) : context.json(await load());
    });
  }
  app.post(
    '/api/actions',
    async (context, next) =>
      about.readOnly ? refuse(context, 403, 'read_only', 'This console is read-only.') : next(),
    bodyLimit({
      maxSize: MAX_BODY_MB * 2 ** 20,
      onError: (context) => refuse(context, 413, 'too_large', `A request may be up to ${MAX_BODY_MB} MB.`),
    }),
    (context) => act(context, settings),
  );

  app.notFound((context) => refuse(context, 404, 'not_found', 'The console has no such address.'));
  app.onError((error, context) => {
    const reply = toErrorReply(error);
    return context.json(reply, reply.error.code === 'usage' ? 400 : reply.error.code === 'not_found' ? 404 : 500);
  });
  return app;
}
