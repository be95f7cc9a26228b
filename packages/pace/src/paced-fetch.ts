import { attempt, checkOptions, is, isAgentError } from '@evenkeel/core';
import { classifyResponse } from '@evenkeel/errors';
import { ByKey } from './by-key.ts';
import { guessTokens } from './guess-tokens.ts';
import { createPacer, PACER_CHECKS, type PacerOptions } from './pacer.ts';

export interface PacedFetchOptions extends PacerOptions {
  /** The `fetch` to wrap. Default: the global one. */
  fetch?: typeof fetch;
  /**
   * Whether a request may be sent again after a failure that does not show that nothing happened. Default: true for
   * a method other than POST and PATCH, with an Idempotency-Key header, or to a provider's route for a model's reply.
   */
  repeatable?: (request: Request) => boolean;
}

const MODEL_ROUTE =
  /(?:\/(?:completions|responses|v1\/messages|embeddings|converse(?:-stream)?)|:(?:generateContent|streamGenerateContent|embedContent))$/;

const isRepeatable = ({ method, headers, url }: Request): boolean =>
  !['POST', 'PATCH'].includes(method) || headers.has('idempotency-key') || MODEL_ROUTE.test(new URL(url).pathname);

/**
 * A `fetch` that keeps to each host's rate limits and waits out its outages. Like `fetch`, it resolves to the last
 * response, whatever its status.
 *
 * @example new OpenAI({ fetch: pacedFetch(), maxRetries: 0 })
 */
export function pacedFetch(options: PacedFetchOptions = {}): typeof fetch {
  checkOptions('pacedFetch', options, { ...PACER_CHECKS, fetch: is.fn, repeatable: is.fn });
  const { fetch: ownFetch, repeatable = isRepeatable, ...settings } = options;
  const pacers = new ByKey((host) => createPacer({ component: host, ...settings }));

  return async (input, init) => {
    const request = new Request(input, init);
    const { url, method, headers, redirect } = request;
    // A Request's own signal stops following the one that it was given once the Request has been collected.
    const signal = init?.signal ?? (input instanceof Request ? input : request).signal;
    const call = { signal, repeatable: repeatable(request), tokens: 0 };
    // Read once, since a stream cannot be sent twice.
    const body = request.body && Buffer.from(await request.arrayBuffer());
    if (body && headers.get('content-type')?.includes('json'))
      call.tokens = guessTokens(attempt(() => JSON.parse(body.toString())));
    let last: Response | undefined;

    const send = async (): Promise<Response | ReadableStream> => {
      void last?.body?.cancel().catch(() => {});
      last = undefined;
      last = await (ownFetch ?? fetch)(url, { ...init, method, headers, signal, redirect, body });
      const failure =
        last.status >= 400 && (await classifyResponse(last, { signal, rules: settings.rules, clock: settings.clock }));
      if (failure) throw failure;
      const isStreamed = last.body && last.headers.get('content-type')?.includes('event-stream');
      // As a stream, it keeps its slot until it has been read.
      return isStreamed ? Object.assign(last.body as ReadableStream, { headers: last.headers }) : last;
    };

    try {
      const served = await pacers.get(new URL(url).host)(send, call);
      return served instanceof ReadableStream
        ? Object.defineProperty(new Response(failingAsFetch(served, signal), last), 'url', { value: last?.url })
        : served;
    } catch (error) {
      signal.throwIfAborted();
      if (last && !last.ok) return last;
      throw asFetchThrew(error);
    }
  };
}

/** An SDK knows a lost connection by what `fetch` itself throws. */
const asFetchThrew = (error: unknown): unknown =>
  isAgentError(error) && error.reason !== 'rate_limit' && error.cause !== undefined ? error.cause : error;

/** The pacer classifies a stream's failure, but an SDK expects the abort or the network error itself. */
function failingAsFetch(body: ReadableStream, signal: AbortSignal): ReadableStream {
  const reader = body.getReader();
  const pull = async (controller: ReadableStreamDefaultController): Promise<void> => {
    try {
      const { done, value } = await reader.read();
      if (done) controller.close();
      else controller.enqueue(value);
    } catch (error) {
      controller.error(signal.aborted ? signal.reason : asFetchThrew(error));
    }
  };
  return new ReadableStream({ pull, cancel: (reason) => reader.cancel(reason) }, { highWaterMark: 0 });
}
