// A Streamable HTTP server may end a session at any time. It then answers 404, and the client must start a new one.
import { AsyncResource } from 'node:async_hooks';
import { read, runTimed, sleep, systemClock } from '@evenkeel/core';
import { AgentError, classify } from 'evenkeel';
import type { McpClient } from './client.ts';
import { needsUser } from './failures.ts';

/** How long the requests under way get to end by themselves. Most are about to get a 404 of their own. */
const DRAIN_MS = 2_000;
const RECONNECT_MS = 30_000;

/** What both lines' clients have, beyond what a caller must supply. */
type Connected = McpClient & { transport?: { sessionId?: string }; close(): Promise<void> };

/** The transport's own error for that status. A JSON-RPC error may have the same code, from a handler that did run. */
function isHttp404(thrown: unknown): boolean {
  const name = read(thrown, 'name');
  return name === 'SdkHttpError' ? read(thrown, 'status') === 404 : name === 'Error' && read(thrown, 'code') === 404;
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

  /** Makes a request. If that very request finds the session gone, it is made once more in a new one. */
  async send<Result>(request: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    this.#isLeftClosed &&= !this.#client.transport;
    if (this.#isLeftClosed) this.#renew(undefined);
    if (this.#renewal) await this.#renewal;
    const { transport } = this.#client;
    try {
      return await this.#attempt(request, signal);
    } catch (thrown) {
      if (!this.canRenew || !this.isExpiry(thrown)) throw thrown;
      this.#renew(transport);
      await this.#renewal;
      return this.#attempt(request, signal);
    }
  }

  #attempt<Result>(request: () => Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
    // A write that has timed out meanwhile must not be sent behind its caller's back.
    signal?.throwIfAborted();
    const hasSession = this.#client.transport?.sessionId !== undefined;
    const sent = request()
      .catch((thrown) => {
        if (hasSession && isHttp404(thrown)) this.#expiries.add(thrown);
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
    await client.close();
    this.#isLeftClosed = false;
    try {
      const connect = async (): Promise<unknown> => this.#reconnect?.();
      await runTimed(connect, { timeoutMs: RECONNECT_MS, clock: systemClock, classify }, undefined);
    } catch (thrown) {
      this.#isLeftClosed = true;
      await client.close();
      throw failedRenewal(thrown as AgentError);
    }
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
