import { checkOptions, checkValue, is } from '@evenkeel/core';
import type { ToolOptions } from 'evenkeel';
import type { Arguments, CallResult, ListedTool } from './client.ts';

/** The options of `keel.tool`. A fallback or `reconcile` may answer with an MCP result, or with any other value. */
export interface McpToolOptions extends Partial<ToolOptions<Arguments, CallResult, unknown>> {
  /**
   * What to do when a write's handler fails in words that read as a refusal, such as "not found" or "rate limit".
   * `report` tells the model and does not retry. `doubt` puts the write in doubt. `trust` takes it that nothing happened.
   * Default: `report`, which acts as `doubt` for a tool with `once`, `reconcile` or `fallback`.
   */
  onRefusal?: 'report' | 'doubt' | 'trust';
}

export interface GuardClientOptions {
  /** By the name that the server gives each tool. An `effect` here outranks its annotations. */
  tools?: Record<string, McpToolOptions>;
  /** For every tool. Those that only a write takes are left off the reads. */
  defaults?: Omit<McpToolOptions, 'effect'>;
  /** False makes every tool a `write`, unless `tools` says otherwise. Default: true. */
  trustAnnotations?: boolean;
  /** Put before each name in the journal, the breakers and events, for servers whose tools share a name. Default: none. */
  prefix?: string;
  /**
   * Connects the client again when a Streamable HTTP server has ended its session. The client has been closed by then.
   * Default: none, and calls fail until the host reconnects.
   *
   * @example
   * reconnect: () => client.connect(new StreamableHTTPClientTransport(url))
   */
  reconnect?: () => Promise<unknown>;
}

export type Settings = McpToolOptions & Pick<ToolOptions, 'effect'>;

export const OWNER = 'guardClient';
const REFUSAL_CHECK = { onRefusal: is.oneOf('report', 'doubt', 'trust') };
const WITHOUT_WRITE_OPTIONS = { once: undefined, reconcile: undefined, settleMs: undefined, onDoubt: undefined };

/** `keel.tool` checks the rest of each tool's options. */
export function checkClientOptions(options: GuardClientOptions): void {
  checkOptions(OWNER, options, {
    tools: is.object,
    defaults: is.object,
    trustAnnotations: is.boolean,
    prefix: is.string,
    reconnect: is.fn,
  });
  const { tools = {}, defaults = {} } = options;
  if ('effect' in defaults) throw new TypeError(`${OWNER}: defaults takes no effect; set it for each tool in tools`);
  checkOptions(`${OWNER}: defaults`, { onRefusal: defaults.onRefusal }, REFUSAL_CHECK);
  for (const [name, own] of Object.entries(tools)) {
    checkValue(OWNER, `tools.${name}`, own, is.object);
    checkOptions(`${OWNER}: tools.${name}`, { onRefusal: own.onRefusal }, REFUSAL_CHECK);
  }
}

function effectOf(annotations: ListedTool['annotations']): Settings['effect'] {
  if (annotations?.readOnlyHint) return 'read';
  return annotations?.idempotentHint ? 'idempotent' : 'write';
}

export function settingsFor({ name, annotations }: ListedTool, options: GuardClientOptions): Settings {
  const { tools = {}, defaults, trustAnnotations = true } = options;
  const own = Object.hasOwn(tools, name) ? tools[name] : undefined;
  const effect = own?.effect ?? effectOf(trustAnnotations ? annotations : undefined);
  return { ...defaults, ...(effect === 'read' && WITHOUT_WRITE_OPTIONS), ...own, effect };
}
