import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { checkOptions, is } from '@evenkeel/core';
import { getRequestListener } from '@hono/node-server';
import { createKeel, type Store } from 'evenkeel';
import { loadBundle } from '#bundle';
import { CliError } from '../cli-error.ts';
import { operator } from '../runs/operator.ts';
import { createApp } from './app.ts';

export interface ConsoleOptions {
  /** The store to show. It stays open when the console closes. */
  store: Store;
  /** Trace files, and folders that hold them. They give each run's timeline its times and retries. Default: none. */
  traces?: readonly string[];
  /** On 127.0.0.1. Default: 0, for any free port. */
  port?: number;
  /** Refuse every action. Default: false. */
  readOnly?: boolean;
  /** What the page calls the store. Default: nothing. */
  name?: string;
  /** Who is recorded as having done each action. Default: your user and host name. */
  by?: string;
  /** The flags that name the store in the commands that the page suggests, such as `['--db', 'runs.db']`. Default: none. */
  storeFlags?: readonly string[];
}

export interface RunningConsole {
  /** The address to open. It holds the token. */
  url: string;
  /** Sent as `Authorization: Bearer …`. It is new at each start. */
  token: string;
  /** Stops listening, and drops the open pages' connections. */
  close(): Promise<void>;
}

const HOST = '127.0.0.1';
const MAX_PORT = 65_535;
const texts = is.check('a list of strings', (given) => Array.isArray(given) && given.every(is.text.accepts));
const OPTIONS = {
  store: is.required(is.having('a store', 'listRuns', 'getRun')),
  traces: texts,
  port: is.check(
    `a whole number from 0 to ${MAX_PORT}`,
    (port) => is.integer(0).accepts(port) && (port as number) <= MAX_PORT,
  ),
  readOnly: is.boolean,
  name: is.string,
  by: is.text,
  storeFlags: texts,
};

/**
 * Serves the console that `evenkeel ui` does, on this machine only. It runs no agent code.
 *
 * @example
 * const { url } = await startConsole({ store, traces: ['.evenkeel/trace.jsonl'] });
 */
export async function startConsole(options: ConsoleOptions): Promise<RunningConsole> {
  checkOptions('startConsole', options, OPTIONS);
  const { store, traces = [], port = 0, readOnly = false, name = '', by = operator(), storeFlags } = options;
  const token = randomBytes(24).toString('base64url');
  // This keel has no tools, so it leaves the undos of a cancelled run to the workers.
  const sources = { runs: createKeel({ store }).runs, store, traces, storeFlags };
  const bundle = await loadBundle('console');
  const app = createApp({ ...sources, about: { store: name, readOnly }, token, by, bundle });

  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, HOST), 'listening').catch((cause: NodeJS.ErrnoException) => {
    const why = cause.code === 'EADDRINUSE' ? 'it is in use' : cause.message;
    throw new CliError('unwritable', `Cannot listen on port ${port}: ${why}. Choose another, or 0 for any.`, { cause });
  });
  return {
    // A browser sends the part after # to no server.
    url: `http://${HOST}:${(server.address() as AddressInfo).port}/#token=${token}`,
    token,
    async close(): Promise<void> {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
