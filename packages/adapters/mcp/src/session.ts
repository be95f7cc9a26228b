// A Streamable HTTP server may end a session at any time. It then answers 404, and the client must start a new one.
import { AsyncResource } from 'node:async_hooks';
import { onAbort, read, runTimed, sleep, systemClock } from '@evenkeel/core';
import { AgentError, classify } from 'evenkeel';
import type { McpClient } from './client.ts';
import { needsUser } from './failures.ts';

/** How long the requests under way get to end by themselves. Most are about to get a 404 of their own. */
const DRAIN_MS = 2_000;
const RECONNECT_MS = 30_000;

/** What both lines' clients have, beyond what a caller must supply. */
type Connected = McpClient & { transport?: { sessionId?: string }; close(): Promise<void> };

/** Servers that are built as the SDK's examples are, or that have one transport and were restarted, say this with a 400. */
const UNKNOWN_SESSION = /Bad Request: (?:No valid session ID|Server not initialized)/;

/** Only the transport's own error counts. A JSON-RPC error may have the same code, from a handler that did run. */
function isSessionGone(thrown: unknown): boolean {
  const name = read(thrown, 'name');
  const status = name === 'SdkHttpError' ? read(thrown, 'status') : name === 'Error' && read(thrown, 'code');
  return status === 404 || (status === 400 && UNKNOWN_SESSION.test(String(read(thrown, 'message'))));
}

/** Says that a call whose caller gave up on it has done nothing, so that a write is not left in doubt. */
export class NotSent extends AgentError {
  /** After an abort, the runtime believes no error without this mark. */
  readonly isUnsent = true;

  constructor(cause: unknown) {
    super('The call was given up while the MCP client was reconnecting.', { reason: 'network', noEffect: true, cause });
  }
}

/** Sends a client's requests, and renews its session when the server has ended it. */
export class Session {
  readonly #client: Connected;
  readonly #reconnect: (() => unknown) | undefined;
  readonly #underWay = new Set<Promise<unknown>>();
  readonly #expiries = new WeakSet<object>();
  #renewal: Promise<void> | undefined;
  /** A renewal has closed the client, and failed to connect it. */
  #isLeftClosed = false;
  #closings = 0;

  constructor(client: McpClient, reconnect: (() => unknown) | undefined) {
    this.#client = client as Connected;
    // The new connection outlives the call that needed it, so its handlers must not run inside that call.
    this.#reconnect = reconnect && AsyncResource.bind(reconnect);
  }

  get canRenew(): boolean {
    return this.#reconnect !== undefined;
  }

  /** True for an error with which `send` rejected because the server no longer knew the session. Nothing ran. */
  isExpiry(thrown: unknown): boolean {
    return this.#expiries.has(thrown as object);
  }

  /** For the host. A renewal that is under way does not leave the client connected after this. */
  close(): Promise<void> {
    this.#closings++;
    this.#isLeftClosed = false;
    return this.#client.close();
  }

  /**
   * Makes a request. If that very request finds the session gone, it is made once more in a new one. If `signal` aborts
   * during the wait for that, it rejects with a `NotSent`.
   */
  async send<Result>(request: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    this.#isLeftClosed &&= !this.#client.transport;
    if (this.#isLeftClosed) this.#renew(undefined);
    if (this.#renewal) await this.#renewed(signal);
    const { transport } = this.#client;
    try {
      return await this.#attempt(request, signal);
    } catch (thrown) {
      if (!this.canRenew || !this.isExpiry(thrown)) throw thrown;
      this.#renew(transport);
      await this.#renewed(signal);
      return this.#attempt(request, signal);
    }
  }

  async #renewed(signal: AbortSignal | undefined): Promise<void> {
    const { promise: aborted, resolve } = Promise.withResolvers<void>();
    if (signal?.aborted) resolve();
    const stopWatching = signal && onAbort(signal, resolve);
    await Promise.race([this.#renewal, aborted]).finally(stopWatching);
    if (signal?.aborted) throw new NotSent(signal.reason);
  }

  #attempt<Result>(request: () => Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
    // A write that has timed out meanwhile must not be sent behind its caller's back.
    signal?.throwIfAborted();
    const hasSession = this.#client.transport?.sessionId !== undefined;
    const sent = request()
      .catch((thrown) => {
        if (hasSession && isSessionGone(thrown)) this.#expiries.add(thrown);
        throw thrown;
      })
      .finally(() => this.#underWay.delete(sent));
    this.#underWay.add(sent);
    return sent;
  }

  /** Starts one renewal for all the calls that need it. */
  #renew(expired: object | undefined): void {
    this.#renewal ??= this.#replace(expired).finally(() => {
      this.#renewal = undefined;
    });
  }

  async #replace(expired: object | undefined): Promise<void> {
    const client = this.#client;
    // Closing fails every request under way, which leaves a write in doubt.
    const drained = new AbortController();
    await Promise.race([Promise.allSettled(this.#underWay), sleep(DRAIN_MS, systemClock, drained.signal)]);
    drained.abort();
    // The host has connected it again, or closed it.
    if (client.transport !== expired) return;
    const closings = this.#closings;
    await client.close();
    this.#isLeftClosed = false;
    try {
      const connect = async (): Promise<unknown> => this.#reconnect?.();
      await runTimed(connect, { timeoutMs: RECONNECT_MS, clock: systemClock, classify }, undefined);
    } catch (thrown) {
      this.#isLeftClosed = closings === this.#closings;
      await client.close();
      throw failedRenewal(thrown as AgentError);
    }
    if (closings !== this.#closings) await client.close();
  }
}

/** The call was not sent, and nothing is wrong with its name or its input. */
function failedRenewal({ kind, reason, message, retryAfterMs, cause }: AgentError): unknown {
  if (needsUser(cause)) return cause;
  return new AgentError(`The MCP server ended its session, and reconnecting failed: ${message}`, {
    reason: kind === 'transient' || kind === 'fatal' ? reason : 'network',
    noEffect: true,
    retryAfterMs,
    cause,
  });
}
