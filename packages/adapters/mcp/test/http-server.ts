import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { onTestFinished } from 'vitest';
import { serverWith } from './lines.ts';

/** A Streamable HTTP server on loopback, with a session for each client, as the SDKs' own examples keep them. */
export async function serveOverHttp(sdk, tools) {
  const sessions = new Map();
  const ended = new Set();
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
    /** Ends every session, as a restart or an idle timeout does. */
    expire: () => Promise.all([...sessions].map(([id, transport]) => ended.add(id) && transport.close())),
  };
  const handle = async (request) => {
    const message = request.method === 'POST' ? await request.clone().json() : {};
    const answer = await served.intercept(message);
    const id = request.headers.get('mcp-session-id');
    // Newer transports answer so themselves once they are closed.
    const error = { code: -32001, message: 'Session not found' };
    if (!answer && ended.has(id)) return Response.json({ jsonrpc: '2.0', error, id: null }, { status: 404 });
    return answer ?? (sessions.get(id) ?? (await open())).handleRequest(request);
  };
  const http = createServer(getRequestListener(handle, { overrideGlobalObjects: false }));
  await once(http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => http.close().closeAllConnections());
  return Object.assign(served, { url: new URL(`http://127.0.0.1:${http.address().port}/mcp`) });
}
