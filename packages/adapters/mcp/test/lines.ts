// The two SDK lines behind one shape. Each is loaded on demand, since a child process needs only one.
import { z } from 'zod';

const INFO = { name: 'test', version: '1.0.0' };

export const LINES = {
  async '1.x'() {
    const sdk = (path) => import(/* @vite-ignore */ `@modelcontextprotocol/sdk/${path}.js`);
    const paths = [
      'client/auth',
      'client/index',
      'client/stdio',
      'client/streamableHttp',
      'server/mcp',
      'server/index',
      'server/webStandardStreamableHttp',
      'inMemory',
      'types',
    ];
    const all = Object.assign({}, ...(await Promise.all(paths.map(sdk))));
    return {
      ...all,
      methods: { list: all.ListToolsRequestSchema, call: all.CallToolRequestSchema },
      contextOf: ({ signal, _meta }) => ({ signal, _meta }),
      call: (client, params, options) => client.callTool(params, undefined, options),
    };
  },
  async '2.x'() {
    const paths = ['server', 'client', 'client/stdio'];
    const all = Object.assign(
      {},
      ...(await Promise.all(paths.map((path) => import(/* @vite-ignore */ `@modelcontextprotocol/${path}`)))),
    );
    return {
      ...all,
      methods: { list: 'tools/list', call: 'tools/call' },
      contextOf: ({ mcpReq }) => mcpReq,
      call: (client, params, options) => client.callTool(params, options),
    };
  },
};

export const text = (words) => ({ content: [{ type: 'text', text: words }] });

export const newClient = (sdk, options) => new sdk.Client(INFO, options);

export async function connect(sdk, server) {
  const [near, far] = sdk.InMemoryTransport.createLinkedPair();
  const client = newClient(sdk);
  await Promise.all([server.connect(far), client.connect(near)]);
  return client;
}

/** A server with these tools. A handler may return a string. `seen` gets each call that reaches a handler. */
export function serverWith(sdk, tools, seen = []) {
  const server = new sdk.McpServer(INFO);
  for (const [name, { run, ...config }] of Object.entries(tools)) {
    server.registerTool(
      name,
      { inputSchema: z.object({ query: z.string().optional() }), ...config },
      async (args, extra) => {
        const context = sdk.contextOf(extra);
        seen.push({ name, ...context });
        const result = await run(args, context);
        return typeof result === 'string' ? text(result) : result;
      },
    );
  }
  return server;
}

/** A server with none of `McpServer`'s checks. */
export function bareServer(sdk, { list, call }) {
  const server = new sdk.Server(INFO, { capabilities: { tools: {} } });
  server.setRequestHandler(sdk.methods.list, ({ params }) => list(params?.cursor));
  if (call) server.setRequestHandler(sdk.methods.call, call);
  return server;
}
