import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import type { AgentEvent } from '../view/timeline.ts';
import type { Message, Orders } from './agent-process.ts';

export interface Watcher {
  onEvent?(event: AgentEvent): void;
  onKilled?(pid: number | undefined): void;
}

export interface Supervisor {
  /** Runs the agent, and again in a new process if it is killed. Resolves to the error that ended it, if one did. */
  run(orders: Orders, watcher?: Watcher): Promise<string | undefined>;
  /** Sends the first process SIGKILL. False if that process has been killed already. */
  kill(): boolean;
}

/** Loads both processes first, so that the time which Node takes to start is in nobody's result. */
export async function supervise(): Promise<Supervisor> {
  const [first, second] = await Promise.all([load(), load()]);
  return {
    kill: () => !first.killed && first.kill('SIGKILL'),
    async run(orders, { onEvent, onKilled } = {}) {
      let error: string | undefined;
      for (const agent of [first, second]) {
        agent.on('message', (message: Exclude<Message, 'ready'>) => {
          if ('event' in message) onEvent?.(message.event);
          else error = message.error;
        });
        agent.send(orders);
        const [code, signal] = await once(agent, 'close');
        if (agent.killed && signal) {
          onKilled?.(agent.pid);
          continue;
        }
        if (code !== 0) error ??= `The agent's process ended with ${signal ?? `code ${code}`}.`;
        break;
      }
      second.kill();
      return error;
    },
  };
}

function load(): Promise<ChildProcess> {
  const agent = fork(new URL('agent-process.ts', import.meta.url));
  return new Promise((resolve, reject) => {
    agent.once('message', () => resolve(agent));
    agent.once('error', reject);
    agent.once('exit', () => reject(new Error('An agent did not start.')));
  });
}
