import { randomUUID } from 'node:crypto';
import type { Codec } from '@evenkeel/checkpoint';
import type { AnyUndo } from './run/types.ts';

interface ToolOptions {
  undo?: AnyUndo;
  codec?: Codec;
  timeoutMs?: number;
  once?: boolean | 'thread';
}

export interface KnownTool {
  readonly name: string;
  readonly options: ToolOptions;
  readonly fallbacks: readonly KnownTool[];
}

/** A keel's tools. Several may share a name, such as one for each tenant, and each then has an undo of its own. */
export class ToolRegistry {
  readonly #latest = new Map<string, KnownTool>();
  /** The names whose tools do not all have the same undo. */
  readonly #ambiguous = new Set<string>();
  /** Weak, since a server may make its tools anew for each request. */
  readonly #byId = new Map<string, WeakRef<KnownTool>>();
  readonly #freed = new FinalizationRegistry<string>((id) => this.#byId.delete(id));

  /** Gives the id by which a journal names the tool, if it can be undone. */
  add(tool: KnownTool): string | undefined {
    const before = this.#latest.get(tool.name);
    if (before && before.options.undo !== tool.options.undo) this.#ambiguous.add(tool.name);
    this.#latest.set(tool.name, tool);
    if (![tool, ...tool.fallbacks].some(({ options }) => options.undo)) return undefined;
    const id = randomUUID().slice(0, 13);
    this.#byId.set(id, new WeakRef(tool));
    this.#freed.register(tool, id);
    return id;
  }

  latest(name: string): ToolOptions | undefined {
    return this.#latest.get(name)?.options;
  }

  /**
   * The options with which to undo a saved call that `route` served. `caller` is the tool that made or replayed it in this
   * life. Undefined if it cannot be told which tool that was, since another's undo could refund the wrong account.
   */
  undoOf(call: { name: string; tool?: string }, route: string, caller?: KnownTool): ToolOptions | undefined {
    const exact = this.#byId.get(call.tool ?? '')?.deref() ?? caller;
    if (!exact && (this.#ambiguous.has(route) || this.#ambiguous.has(call.name))) return undefined;
    const called = exact ?? this.#latest.get(call.name);
    // A guarded tool that served as a fallback is undone in its own way. A plain function has no `effect`.
    const fallback = called?.fallbacks.find(({ name, options }) => name === route && 'effect' in options);
    return (fallback ?? (exact ? undefined : this.#latest.get(route)) ?? called)?.options;
  }
}
