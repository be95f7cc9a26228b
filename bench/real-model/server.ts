import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const LOAD_MS = 120_000;
const LOG_LINES_SHOWN = 8;

export interface Programs {
  /** llama.cpp's `llama-server`, as a path or a name on PATH. */
  server: string;
  /** A chat model in a GGUF file. */
  model: string;
}

export interface Capacity {
  /** Tokens that all slots share, as they do by default. */
  contextTokens: number;
  slots: number;
}

/** A llama.cpp server on loopback, with one thread. */
export class ModelServer {
  readonly url: string;
  readonly #command: [string, string[]];
  #child: ChildProcess | undefined;

  static async start(programs: Programs, capacity: Capacity): Promise<ModelServer> {
    const probe = createServer().listen(0, '127.0.0.1');
    await once(probe, 'listening');
    const { port } = probe.address() as AddressInfo;
    await once(probe.close(), 'close');
    const server = new ModelServer(programs, capacity, port);
    await server.load();
    return server;
  }

  private constructor({ server, model }: Programs, { contextTokens, slots }: Capacity, port: number) {
    this.url = `http://127.0.0.1:${port}`;
    const template = join(import.meta.dirname, 'chat-template.jinja');
    const values = `--host 127.0.0.1 --port ${port} --threads 1 --ctx-size ${contextTokens} --parallel ${slots}`;
    const switches = '--kv-unified --metrics --offline --no-webui';
    this.#command = [
      server,
      ['--model', model, '--chat-template-file', template, ...`${values} ${switches}`.split(' ')],
    ];
  }

  /** Starts the process, and resolves once it serves. After a kill, it comes back on the same port. */
  async load(): Promise<void> {
    const child = spawn(...this.#command, { stdio: ['ignore', 'ignore', 'pipe'] });
    this.#child = child;
    const end = (): boolean => child.kill('SIGKILL');
    process.once('exit', end);
    child.once('close', () => process.off('exit', end));
    const log = text(child.stderr);
    await once(child, 'spawn').catch(({ code }: NodeJS.ErrnoException) => {
      throw new Error(
        `${this.#command[0]} cannot be run (${code}). Install llama.cpp, or give its llama-server with --server.`,
      );
    });
    for (
      const deadline = Date.now() + LOAD_MS;
      child.exitCode === null && !child.signalCode && Date.now() < deadline;
      await sleep(100)
    )
      if (
        await fetch(`${this.url}/health`).then(
          ({ ok }) => ok,
          () => false,
        )
      )
        return;
    await this.kill();
    throw new Error(
      `The server did not start. It said:\n${(await log).trim().split('\n').slice(-LOG_LINES_SHOWN).join('\n')}`,
    );
  }

  async kill(): Promise<void> {
    if (this.#child?.kill('SIGKILL')) await once(this.#child, 'exit');
  }

  /** By the server's own count, since it was last loaded. */
  async tokensWritten(): Promise<number> {
    const metrics = await (await fetch(`${this.url}/metrics`)).text();
    return Number(/^llamacpp:tokens_predicted_total (\S+)/m.exec(metrics)?.[1]);
  }
}
