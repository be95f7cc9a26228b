import { EventSourceParserStream } from 'eventsource-parser/stream';
import { useEffect, useState } from 'preact/hooks';
import type { ActionBody, ActionReply, ErrorReply } from '../../src/console/views.ts';

const TOKEN_KEY = 'evenkeel-token';
const RECONNECT_MS = 2_000;

/** Moves the token out of the address, so that an address can be shared and works in a new tab. */
export function keepToken(): void {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (token === null) return;
  localStorage.setItem(TOKEN_KEY, token);
  history.replaceState(null, '', location.pathname + location.search);
}

export class Refusal extends Error {
  readonly code: string;

  constructor({ error }: ErrorReply) {
    super(error.message);
    this.code = error.code;
  }
}

export const toRefusal = (error: unknown): Refusal =>
  error instanceof Refusal
    ? error
    : new Refusal({
        error: { code: 'offline', message: 'The console cannot be reached. Is `evenkeel ui` still running?' },
      });

async function request(path: string, init: RequestInit): Promise<Response> {
  const headers = { ...init.headers, authorization: `Bearer ${localStorage.getItem(TOKEN_KEY)}` };
  const response = await fetch(`/api/${path}`, { ...init, headers });
  if (!response.ok) throw new Refusal(await response.json());
  return response;
}

export const get = async <View>(path: string): Promise<View> => (await request(path, {})).json();

export async function act(body: ActionBody, signal?: AbortSignal): Promise<ActionReply> {
  const headers = { 'content-type': 'application/json' };
  return (await request('actions', { method: 'POST', headers, body: JSON.stringify(body), signal })).json();
}

export interface Live<View> {
  view?: View;
  /** The view is still that of the address before. */
  isStale: boolean;
  problem?: Refusal;
}

/** A view from the server, kept up to date while the tab can be seen. */
export function useLive<View extends object>(path: string): Live<View> {
  const [state, setState] = useState<{ path?: string; view?: View; problem?: Refusal }>({});
  // A browser opens only six connections to a server, so a hidden tab gives up its own.
  const [isHidden, setHidden] = useState(document.hidden);
  useEffect(() => {
    const notice = (): void => setHidden(document.hidden);
    document.addEventListener('visibilitychange', notice);
    return () => document.removeEventListener('visibilitychange', notice);
  }, []);

  useEffect(() => {
    if (isHidden) return undefined;
    const leaving = new AbortController();
    const { signal } = leaving;
    const fail = (error: unknown): void => {
      if (!signal.aborted) setState((old) => ({ ...old, problem: toRefusal(error) }));
    };
    async function listen(): Promise<void> {
      const { body } = await request(path, { headers: { accept: 'text/event-stream' }, signal });
      const text = (body as ReadableStream<BufferSource>).pipeThrough(new TextDecoderStream());
      const write = ({ data }: { data: string }): void => {
        const view: View | ErrorReply = JSON.parse(data);
        if ('error' in view) fail(new Refusal(view));
        else setState({ path, view });
      };
      await text.pipeThrough(new EventSourceParserStream()).pipeTo(new WritableStream({ write }), { signal });
    }
    void (async () => {
      while (!signal.aborted) {
        await listen().then(fail, fail);
        await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
      }
    })();
    return () => leaving.abort();
  }, [path, isHidden]);

  return { view: state.view, problem: state.problem, isStale: state.path !== path };
}
