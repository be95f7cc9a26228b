// The two SDK lines, described by shape, since a user installs only one of them.

export type Arguments = Record<string, unknown>;

export interface ListedTool {
  name: string;
  annotations?: { readOnlyHint?: boolean; idempotentHint?: boolean };
}

export interface CallParams {
  name: string;
  arguments?: Arguments;
  _meta?: Record<string, unknown>;
}

export interface CallResult {
  content: { type: string; text?: string }[];
  isError?: boolean;
  [field: string]: unknown;
}

export interface RequestOptions {
  /** Cancels the request. */
  signal?: AbortSignal;
  /** The MCP SDK's own time limit, in milliseconds. */
  timeout?: number;
  /** The MCP SDK's limit for a request that reports progress, in milliseconds. */
  maxTotalTimeout?: number;
}

export interface ToolPage {
  tools: ListedTool[];
  nextCursor?: string;
}

/** A `Client` of `@modelcontextprotocol/sdk` 1.x or `@modelcontextprotocol/client` 2.x. */
export interface McpClient {
  listTools(params?: { cursor?: string }, options?: RequestOptions): Promise<ToolPage>;
  callTool(params: CallParams, ...rest: never[]): Promise<unknown>;
}

/** One `callTool`, as the application made it. */
export interface ToolCall {
  params: CallParams;
  options: RequestOptions | undefined;
  /** Makes it on the real client. */
  send(params: CallParams, options: RequestOptions): Promise<CallResult>;
}

/** 1.x takes `(params, resultSchema, options)`, and 2.x `(params, options)`. */
export function readCall(client: McpClient, params: CallParams, rest: unknown[]): ToolCall {
  const schema = 'getNegotiatedProtocolVersion' in client ? [] : [rest[0]];
  return {
    params,
    options: rest[schema.length] as RequestOptions | undefined,
    send: (sent, options) => client.callTool(sent, ...([...schema, options] as never[])) as Promise<CallResult>,
  };
}

const MAX_PAGES = 1_000;

/** 2.x follows the cursors by itself, and 1.x does not. */
export async function listEveryTool(client: McpClient, params?: object, options?: RequestOptions): Promise<ToolPage> {
  const tools = new Map<string, ListedTool>();
  const followed = new Set<string | undefined>();
  let cursor: string | undefined;
  let page: ToolPage;
  do {
    if (followed.size === MAX_PAGES)
      throw new Error(`The server's list of tools did not end after ${MAX_PAGES} pages.`);
    followed.add(cursor);
    page = await client.listTools({ ...params, cursor }, options);
    for (const tool of page.tools) tools.set(tool.name, tool);
    cursor = page.nextCursor;
  } while (!followed.has(cursor));
  const { nextCursor: _nextCursor, ...rest } = page;
  return { ...rest, tools: [...tools.values()] };
}
