import { setTimeout as delay } from 'node:timers/promises';
import { createKeel } from 'evenkeel';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { serveOverHttp } from '../test/http-server.ts';
import { LINES, newClient, text } from '../test/lines.ts';
import { guardClient, IDEMPOTENCY_META_KEY } from './index.ts';

const SDKS = { '1.x': await LINES['1.x'](), '2.x': await LINES['2.x']() };
const noticeOf = (result) => JSON.parse(result.content.at(-1).text);
const never = () => new Promise(() => {});
const TOOLS = {
  send: { run: ({ query }) => `Sent to ${query}.` },
  look: { annotations: { readOnlyHint: true }, run: () => 'Seen.' },
};

describe.each(Object.entries(SDKS))('an expired session, on MCP %s', (_line, sdk) => {
  async function setUp({ tools, keelOptions, ...options } = {}) {
    const server = await serveOverHttp(sdk, { ...TOOLS, ...tools });
    const client = newClient(sdk);
    const connect = () => client.connect(new sdk.StreamableHTTPClientTransport(server.url));
    await connect();
    onTestFinished(() => client.close());
    // With no retries, only the renewal can get a call through.
    const keel = createKeel({ retry: false, ...keelOptions });
    const reconnect = vi.fn(connect);
    const mcp = await guardClient(keel, client, { reconnect, ...options });
    const call = (name, query = 'ann') => sdk.call(mcp, { name, arguments: { query } });
    const run = (...given) => keel.run({}, () => call(...given));
    return { server, client, connect, keel, reconnect, mcp, call, run, ran: () => server.seen.map(({ name }) => name) };
  }

  it('is renewed once for all the waiting calls, and each runs once', async () => {
    const { server, keel, reconnect, call, ran } = await setUp();
    await server.expire();
    // Each 404 comes at another time, and the last call begins during the renewal.
    const waitsMs = [30, 60, 90];
    server.intercept = ({ method }) => (method === 'tools/call' ? delay(waitsMs.shift()) : undefined);
    const calls = () => [
      call('send', 'ann'),
      call('send', 'bob'),
      call('look'),
      delay(60).then(() => call('send', 'cy')),
    ];
    const { value } = await keel.run({}, () => Promise.all(calls()));
    expect(value).toEqual(['Sent to ann.', 'Sent to bob.', 'Seen.', 'Sent to cy.'].map(text));
    expect(ran().toSorted()).toEqual(['look', 'send', 'send', 'send']);
    expect(reconnect).toHaveBeenCalledOnce();
  });

  it('is renewed each time, for a list too, and outside the run that needed it', async () => {
    const { server, keel, connect, reconnect, mcp, run } = await setUp();
    const runs = [];
    reconnect.mockImplementation(() => runs.push(keel.current()) && connect());
    await server.expire();
    expect((await mcp.listTools()).tools).toHaveLength(2);
    await server.expire();
    expect((await run('send')).value).toEqual(text('Sent to ann.'));
    expect(runs).toEqual([undefined, undefined]);
  });

  it('keeps the idempotency key of a call that is sent again', async () => {
    const { server, run } = await setUp();
    const keys = [];
    server.intercept = ({ method, params }) =>
      void (method === 'tools/call' && keys.push(params._meta[IDEMPOTENCY_META_KEY]));
    await server.expire();
    await run('send');
    expect(keys).toEqual([expect.any(String), keys[0]]);
  });

  it('leaves a write that was under way in doubt, and does not send it again', async () => {
    const { server, run, ran } = await setUp({
      tools: { slow: { run: never } },
      keelOptions: { retry: { baseDelayMs: 1 } },
    });
    const slow = run('slow');
    await vi.waitUntil(() => server.seen.length > 0);
    await server.expire();
    expect((await run('send')).value).toEqual(text('Sent to ann.'));
    expect(await slow).toMatchObject({ reason: 'in_doubt' });
    expect(ran()).toEqual(['slow', 'send']);
  });

  it('retries a read that was under way', async () => {
    const slow = { ...TOOLS.look, run: vi.fn(() => 'Seen.').mockImplementationOnce(never) };
    const { server, run } = await setUp({ tools: { slow }, keelOptions: { retry: { baseDelayMs: 1 } } });
    const reading = run('slow');
    await vi.waitUntil(() => server.seen.length > 0);
    await server.expire();
    await run('send');
    expect((await reading).value).toEqual(text('Seen.'));
  });

  /** An expired session whose renewal hangs until `connect` is called. */
  async function renewing(options) {
    const rig = await setUp(options);
    const [begun, mayConnect] = [Promise.withResolvers(), Promise.withResolvers()];
    rig.reconnect.mockImplementationOnce(() => {
      begun.resolve();
      return mayConnect.promise.then(rig.connect);
    });
    await rig.server.expire();
    return { ...rig, begun: begun.promise, connect: mayConnect.resolve };
  }

  it('neither sends nor doubts a write whose time ran out during the renewal', async () => {
    const { connect, mcp, run, client, ran } = await renewing({ defaults: { timeoutMs: 1_000 } });
    expect(noticeOf((await run('send')).value).errors).toMatchObject([{ reason: 'timeout' }]);
    connect();
    await mcp.listTools();
    await client.ping();
    expect(ran()).toEqual([]);
  });

  it('sends a write on the resume, if its run was cancelled during the renewal', async () => {
    const { begun, connect, keel, call, ran } = await renewing();
    const caller = new AbortController();
    const attempt = (signal) => keel.run({ id: 'a', signal }, () => call('send'));
    begun.then(() => caller.abort());
    expect(await attempt(caller.signal)).toMatchObject({ reason: 'cancelled' });
    connect();
    expect([(await attempt()).value, ran()]).toEqual([text('Sent to ann.'), ['send']]);
  });

  it('does not hold a list past its signal', async () => {
    const { begun, connect, mcp } = await renewing();
    const caller = new AbortController();
    begun.then(() => caller.abort(new Error('Never mind.')));
    await expect(mcp.listTools(undefined, { signal: caller.signal })).rejects.toThrow('Never mind.');
    connect();
    await mcp.listTools();
  });

  it('leaves a client closed that the host closes during the renewal', async () => {
    const { begun, connect, mcp, client, run, ran } = await renewing();
    begun.then(() => mcp.close()).then(connect);
    expect((await run('send')).value).toMatchObject({ isError: true });
    expect([client.transport, ran()]).toEqual([undefined, []]);
  });

  it('retries a write after a reconnect that failed for no known reason', async () => {
    const { server, reconnect, run } = await setUp({ keelOptions: { retry: { baseDelayMs: 1 } } });
    reconnect.mockRejectedValueOnce(new Error('No token yet.'));
    await server.expire();
    expect((await run('send')).value).toEqual(text('Sent to ann.'));
  });

  it('is known by the 400 of a restarted server with one transport', async () => {
    const { server, run, ran } = await setUp();
    server.sessions.clear();
    expect([(await run('send')).value, ran()]).toEqual([text('Sent to ann.'), ['send']]);
  });

  it.each([
    ['Bad Request: No valid session ID provided', 1],
    ['Bad Request: Unsupported protocol version', 0],
  ])('a 400 that says "%s" leads to %i reconnects', async (message, reconnects) => {
    const { server, reconnect, run } = await setUp();
    const error = { code: -32000, message };
    const refuse = vi.fn().mockReturnValueOnce(Response.json({ jsonrpc: '2.0', error, id: null }, { status: 400 }));
    server.intercept = ({ method }) => (method === 'tools/call' ? refuse() : undefined);
    await run('send');
    expect(reconnect).toHaveBeenCalledTimes(reconnects);
  });

  it('leaves no doubt when reconnecting fails, and tries again with the next call', async () => {
    const { server, run, ran } = await setUp();
    await server.expire();
    server.intercept = ({ method }) =>
      method === 'initialize' ? new Response('Starting up.', { status: 503 }) : undefined;
    const [{ kind, message }] = noticeOf((await run('send')).value).errors;
    expect([kind, message]).toEqual(['transient', expect.stringContaining('reconnecting failed')]);
    server.intercept = () => {};
    expect((await run('send')).value).toEqual(text('Sent to ann.'));
    expect(ran()).toEqual(['send']);
  });

  it('passes on the need to sign in again', async () => {
    const { server, reconnect, run } = await setUp();
    reconnect.mockRejectedValue(new sdk.UnauthorizedError());
    await server.expire();
    await expect(run('send')).rejects.toBeInstanceOf(sdk.UnauthorizedError);
  });

  it('is renewed only once for a call, when the server forgets every session', async () => {
    const { server, reconnect, run } = await setUp();
    server.intercept = async ({ method }) => void (method === 'tools/call' && (await server.expire()));
    expect(noticeOf((await run('send')).value).errors).toMatchObject([{ reason: 'network' }]);
    expect(reconnect).toHaveBeenCalledOnce();
  });

  it('says that the host must reconnect when it has no way to, and works once the host has', async () => {
    const { server, client, connect, mcp, run, ran } = await setUp({ reconnect: undefined });
    await server.expire();
    const { errors, suggestion } = noticeOf((await run('send')).value);
    expect(errors).toMatchObject([{ reason: 'network', message: expect.stringContaining('The host must reconnect') }]);
    expect(suggestion).toContain('until the host has reconnected');
    await expect(mcp.listTools()).rejects.toThrow('Session not found');
    await client.close().then(connect);
    expect((await run('send')).value).toEqual(text('Sent to ann.'));
    expect(ran()).toEqual(['send']);
  });

  it.each([
    ["a handler's own words", { result: { ...text('404: Session not found'), isError: true } }],
    [
      'a JSON-RPC error that a handler passed on',
      { error: { code: 404, message: 'Session not found', data: { status: 404 } } },
    ],
  ])('is not read into %s', async (_what, answer) => {
    const { server, reconnect, run } = await setUp();
    const calls = vi.fn(({ id }) => Response.json({ jsonrpc: '2.0', id, ...answer }));
    server.intercept = (message) => (message.method === 'tools/call' ? calls(message) : undefined);
    await run('send');
    expect(calls).toHaveBeenCalledOnce();
    expect(reconnect).not.toHaveBeenCalled();
  });
});
