import { is, type Options, PermanentError } from '@evenkeel/core';
import { classifyResponse } from '@evenkeel/errors';
import type { BaseRun } from '@evenkeel/runtime';
import type { TurnEvent } from './follow-turn.ts';
import type { ChatNotice } from './notices.ts';
import type { Produce } from './run-turn.ts';
import type { ChatKey, TurnKey } from './turn-ids.ts';
import type { TurnOptions } from './turn-options.ts';
import { type Reading, Turns } from './turns.ts';

export interface ChatTurnsOptions<Input, Run = BaseRun, RunOptions = Options> extends TurnOptions<RunOptions> {
  /** Gives the reply. Its run lasts until the response's body has ended. It is called again on each resume. */
  respond(turn: TurnKey & { input: Input; run: Run }): Response | Promise<Response>;
  /** Writes a notice into the body. Default: none is written, and a body that stops or must restart ends in an error. */
  formatNotice?(notice: ChatNotice): string;
}

interface FromClient extends ChatKey {
  /** The request's signal, which tells of a client that has gone. */
  signal?: AbortSignal;
}

export interface ChatTurns<Input> {
  /** Answers a message. `input` is plain JSON. The same again gets the same reply, unless `regenerate` is set. */
  send(turn: FromClient & TurnKey & { input: Input; regenerate?: boolean }): Promise<Response>;
  /** The chat's latest reply from its start, live or finished. 204 if it has none. */
  join(chat: FromClient): Promise<Response>;
  /** Takes `true` or `false` by the id of each approval, and gives the reply from its start. */
  answer(chat: FromClient & { answers: Record<string, unknown> }): Promise<Response>;
  /** Stops the chat's latest reply, in whichever process it is running. */
  stop(chat: ChatKey): Promise<Response>;
}

type Head = { status: number; headers: [string, string][] };
/** A string is bytes, in base64. */
type Piece = Head | string;

const CHECKS = { respond: is.required(is.fn), formatNotice: is.fn };

/** A cookie must not be stored, and the others describe bytes that `fetch` has already unpacked. */
const DROPPED_HEADERS = /^(?:set-cookie|content-length|content-encoding|transfer-encoding)$/;

const STATUS_OF_STOP: Record<string, number> = { waiting: 202, cancelled: 409, budget: 429, unavailable: 503 };

/** Serves any streamed `Response` as a turn of a chat, which a client can repeat, regenerate, leave and join again. */
export function chatTurns<Input>(keel: { runs: object }, options: ChatTurnsOptions<Input>): ChatTurns<Input> {
  const turns = new Turns<Input, Piece>('chatTurns', keel, options, CHECKS);

  const produce: Produce<Input, Piece> = async ({ user, chat, message, input }, run, write) => {
    const response = await options.respond({ user, chat, message, input, run });
    if (!(response instanceof Response))
      throw new PermanentError('chatTurns: respond must return a Response.', { reason: 'bug' });
    // It would otherwise be saved as the answer for good, and may quote a provider.
    if (!response.ok) throw await classifyResponse(response);
    write({ status: response.status, headers: [...response.headers].filter(([name]) => !DROPPED_HEADERS.test(name)) });
    const sink = new WritableStream({ write: (bytes) => write(Buffer.from(bytes).toString('base64')) });
    await response.body?.pipeTo(sink, { signal: run.signal });
  };
  const serve = (open: () => Promise<Reading<Piece> | undefined>): Promise<Response> =>
    turns.serve(async () => {
      const reading = await open();
      return reading && toResponse(reading, options.formatNotice);
    });

  return {
    send: ({ input, regenerate = false, signal, ...turn }) =>
      serve(() =>
        turns.send(turn, JSON.parse(JSON.stringify({ input })).input, regenerate ? 'regenerate' : 'send', {
          produce,
          signal,
        }),
      ),
    join: ({ signal, ...chat }) => serve(() => turns.join(chat, { produce, signal })),
    answer: ({ answers, signal, ...chat }) =>
      serve(() => turns.goOn(chat, { answers: Object(answers) }, { produce, signal })),
    stop: (chat) => serve(() => turns.stop(chat)),
  };
}

async function toResponse(
  { batches, toBody }: Reading<Piece>,
  format: ChatTurnsOptions<unknown>['formatNotice'],
): Promise<Response | undefined> {
  const events = (async function* (): AsyncGenerator<TurnEvent<Piece>> {
    for await (const batch of batches) yield* batch;
  })();

  async function* body(): AsyncGenerator<Uint8Array | string> {
    for await (const event of events) {
      if ('piece' in event) {
        if (typeof event.piece === 'string') yield Buffer.from(event.piece, 'base64');
      } else if (format) yield format(event.notice);
      // Ending cleanly would pass half a reply off as a whole one.
      else if (event.notice.type === 'stopped' || event.notice.type === 'restarted')
        throw new Error(event.notice.message);
    }
  }

  for (let step = await events.next(); !step.done; step = await events.next()) {
    const event = step.value;
    if ('piece' in event) {
      const head = event.piece as Head;
      return new Response(head.status === 204 || head.status === 205 ? null : toBody(body()), head);
    }
    if (event.notice.type === 'stopped')
      return Response.json(event.notice, { status: STATUS_OF_STOP[event.notice.reason] ?? 500 });
  }
  // The client has gone.
  return undefined;
}
