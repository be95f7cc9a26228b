import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { onTestFinished } from 'vitest';
import { serverWith } from './lines.ts';

/** A Streamable HTTP server on loopback, with a session for each client, as the SDKs' own examples keep them. */
export async function serveOverHttp(sdk, tools) {
  const sessions = new Map();
  const open = async () => {
    const transport = new sdk.WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void sessions.set(id, transport),
    });
    await serverWith(sdk, tools, served.seen).connect(transport);
    return transport;
  };
  const served = {
    seen: [],
    sessions,
    /** Sees each request first, and may answer it. */
    intercept: () => {},
    /** Ends every session, as a restart or an idle timeout does. The SDK's transport then answers 404. */
    expire: () => Promise.all([...sessions.values()].map((transport) => transport.close())),
  };
  const handle = async (request) => {
    const message = request.method === 'POST' ? await request.clone().json() : {};
    const answer = await served.intercept(message);
    return answer ?? (sessions.get(request.headers.get('mcp-session-id')) ?? (await open())).handleRequest(request);
  };
  const http = createServer(getRequestListener(handle, { overrideGlobalObjects: false }));
  await once(http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => http.close().closeAllConnections());
  return Object.assign(served, { url: new URL(`http://127.0.0.1:${http.address().port}/mcp`) });
}
