import type { KeelKey, Options } from '@evenkeel/core';
import { type Guarded, guard } from './calls/guard.ts';
import { isUsable, type Route, routeOf } from './calls/route.ts';
import { Host, type Parts } from './host.ts';
import { Frame } from './run/frame.ts';
import { handleFor } from './run/handle.ts';
import { openRun } from './run/open-run.ts';
import type { RunBody, RunHandle, RunResult } from './run/types.ts';
import { type KeelRuns, runsOf } from './runs/keel-runs.ts';
import { hosts } from './turns/turn-store.ts';

/** A keel, before its options are given their types. */
export interface Runtime {
  tool(name: string, fn: Route['fn'], options: Options): Guarded;
  model(name: string, fn: Route['fn'], options?: Options): Guarded;
  run(options: Options, body: RunBody): Promise<RunResult<unknown>>;
  current(): RunHandle | undefined;
  usableTools(tenant?: string): string[];
  readonly runs: KeelRuns;
  state<State>(key: KeelKey<State>): State;
}

/** Runs tasks, and sends each of their calls through `parts.layers`. */
export function createRuntime(options: Options, parts: Parts): Runtime {
  const host = new Host(options, parts, () => {
    const frame = Frame.current();
    return { runId: frame?.session.id, agent: frame?.agent.path };
  });
  const tools = new Map<string, Route>();
  const runs = runsOf(host);
  hosts.set(runs, host);
  return {
    tool(name, fn, toolOptions) {
      const route = routeOf(host, 'tool', name, fn, toolOptions ?? {});
      const guarded = guard(route);
      tools.set(name, route);
      return guarded;
    },
    model: (name, fn, modelOptions = {}) => guard(routeOf(host, 'model', name, fn, modelOptions)),
    run: (runOptions, body) => openRun(host, runOptions, body),
    current() {
      const frame = Frame.current();
      return frame && handleFor(frame);
    },
    usableTools: (tenant = Frame.current()?.session.data.tenant) =>
      [...tools.values()].filter((route) => isUsable(route, tenant)).map(({ name }) => name),
    runs,
    state: (key) => host.state(key),
  };
}
