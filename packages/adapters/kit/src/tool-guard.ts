import type { Options, Outcome } from '@evenkeel/core';
import type { CallContext, CallSettings, Guarded, Runtime } from '@evenkeel/runtime';
import { callWithHandler, currentHandler, eitherPassesThrough, setCurrentCall } from './framework-call.ts';

type Execute = (context: CallContext) => unknown;

/** Runs `execute` as a guarded call of the tool. `signal` is the framework's own. */
export type ToolGuard = (input: unknown, execute: Execute, signal?: AbortSignal) => Promise<Outcome>;

/** A read that is taken for a write loses its retries. A write that is taken for a read happens twice. */
const UNLISTED: Options = { effect: 'write' };

const guardedTools = new WeakMap<object, Map<string, Guarded>>();

/** Guards a framework's tool. Without options it is a `write`. `needs` holds what the framework adds to them. */
export function toolGuard(
  keel: Pick<Runtime, 'tool'>,
  name: string,
  options: Options = UNLISTED,
  needs: Pick<CallSettings, 'passThrough' | 'codec'> = {},
): ToolGuard {
  const guarded = keel.tool(
    name,
    (_input, context) => {
      setCurrentCall(context);
      return currentHandler<Execute>()(context);
    },
    {
      ...needs,
      ...options,
      passThrough: eitherPassesThrough(needs, options),
    },
  );
  guardedTools.set(keel, (guardedTools.get(keel) ?? new Map()).set(name, guarded));
  return (input, execute, signal) => callWithHandler(guarded, input, execute, signal) as Promise<Outcome>;
}

/** Leaves out the tools that their breakers would refuse. Never all: providers reject tool calls in a history without tools. */
export function offeredTools<Tool extends object>(keel: object, tools: Tool[]): Tool[] {
  const known = guardedTools.get(keel);
  const usable = tools.filter((tool) => known?.get((tool as { name: string }).name)?.usable() ?? true);
  return usable.length > 0 ? usable : tools;
}

/** Refuses options for a tool that does not exist, which would otherwise leave the real one without them. */
export function checkToolNames(owner: string, options: object, names: string[]): void {
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new TypeError(`${owner}: there is no tool named ${unknown}; the tools are ${names.join(', ')}`);
}
