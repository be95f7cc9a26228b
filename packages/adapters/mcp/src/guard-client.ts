import { checkValue, is } from '@evenkeel/core';
import type { Keel } from 'evenkeel';
import {
  type CallParams,
  type CallResult,
  listEveryTool,
  type McpClient,
  type RequestOptions,
  readCall,
  type ToolPage,
} from './client.ts';
import { type GuardedCall, guardTool, refuseUnknown } from './guard-tool.ts';
import { checkClientOptions, type GuardClientOptions, OWNER } from './options.ts';
import { NotSent, Session } from './session.ts';

/**
 * Resolves to the same connected client, with `callTool` guarded and `listTools` giving every page. Inside a run, that
 * leaves out the tools whose breakers are open.
 *
 * @example
 * const mcp = await guardClient(keel, client, { tools: { send_email: { once: true } } });
 * await keel.run({ id }, () => mcp.callTool({ name: 'search', arguments: { query: 'refunds' } }));
 */
export async function guardClient<Client extends McpClient>(
  keel: Keel,
  client: Client,
  options: GuardClientOptions = {},
): Promise<Client> {
  checkValue(OWNER, 'keel', keel, is.having('a keel, from createKeel', 'tool', 'current'));
  checkValue(OWNER, 'client', client, is.having('an MCP client', 'listTools', 'callTool'));
  checkClientOptions(options);
  const session = new Session(client, options.reconnect);
  let guarded = new Map<string, GuardedCall>();

  async function listTools(params?: object, requestOptions?: RequestOptions): Promise<ToolPage> {
    const list = await session
      .send(() => listEveryTool(client, params, requestOptions), requestOptions?.signal)
      .catch((thrown) => Promise.reject(thrown instanceof NotSent ? thrown.cause : thrown));
    guarded = new Map(list.tools.map((tool) => [tool.name, guardTool(keel, tool, options, session)]));
    // A list made outside a run is often kept for good, so it must not lose a tool to a passing outage.
    const usable = keel.current() ? list.tools.filter(({ name }) => guarded.get(name)?.usable()) : [];
    // Never none: providers reject tool calls in a history without tools.
    return usable.length > 0 ? { ...list, tools: usable } : list;
  }

  async function callTool(params: CallParams, ...rest: unknown[]): Promise<CallResult> {
    const call = readCall(client, params, rest);
    // The server may have added it since.
    if (!guarded.has(params.name)) await listTools(undefined, { signal: call.options?.signal });
    return guarded.get(params.name)?.(call) ?? refuseUnknown(keel, call);
  }

  await listTools();
  // A misspelt name would silently leave a tool without its `effect` or its `once`.
  const stray = Object.keys(options.tools ?? {}).find((name) => !guarded.has(name));
  if (stray !== undefined) {
    throw new TypeError(
      `${OWNER}: tools.${stray} is not a tool of this server; it has ${[...guarded.keys()].join(', ') || 'none'}`,
    );
  }

  return new Proxy(client, {
    get(target, field): unknown {
      if (field === 'callTool') return callTool;
      if (field === 'listTools') return listTools;
      if (field === 'close') return () => session.close();
      const value: unknown = Reflect.get(target, field);
      // The SDK's own methods must see the real client, with its private fields and its own paging.
      return typeof value === 'function' && field !== 'constructor' ? value.bind(target) : value;
    },
  });
}
