import { expect, test } from 'vitest';
import { onFakeClock, times } from '../test/weather.ts';

const CALL_MS = 30_000;

/** Serves `slots` calls at once and queues the rest, as llama.cpp and Ollama do. It drops a call whose client has left. */
function queueingServer(clock, slots) {
  const server = { slots, requests: 0, running: 0, queue: [] };
  const pump = () => {
    while (server.running < server.slots && server.queue.length > 0) {
      const { signal, resolve } = server.queue.shift();
      if (signal.aborted) continue;
      server.running++;
      clock.setTimer(() => {
        server.running--;
        resolve('ok');
        pump();
      }, CALL_MS);
    }
  };
  server.call = (_, { signal }) =>
    new Promise((resolve) => {
      server.requests++;
      server.queue.push({ signal, resolve });
      pump();
    });
  return server;
}

test.each([1, 2, 4])('every call gets through a server with %i slots, and few time out twice', async (slots) => {
  const { keel, clock } = onFakeClock();
  const server = queueingServer(clock, slots);
  const chat = keel.model('chat', server.call, { timeoutMs: 4 * CALL_MS });
  const task = (n) => keel.run({}, async () => [await chat(`${n} a`), await chat(`${n} b`), await chat(`${n} c`)]);
  const results = await clock.runUntil(times(8 * slots, task));
  expect(new Set(results.map(({ status }) => status))).toEqual(new Set(['completed']));
  expect(server.requests).toBeLessThan(2 * 3 * results.length);
});

test('the limit lifts once the server has room', async () => {
  const { keel, clock, now, play } = onFakeClock();
  const server = queueingServer(clock, 1);
  const chat = keel.model('chat', server.call, { timeoutMs: 4 * CALL_MS });
  await play(() => times(8, chat));
  server.slots = Infinity;
  const startedAt = now();
  await play(() => times(60, chat));
  expect(now() - startedAt).toBeLessThan(8 * CALL_MS);
});

test('a call that hangs while later ones are served slows nobody', async () => {
  const { keel, clock, now, play } = onFakeClock();
  let requests = 0;
  const answer = () => new Promise((resolve) => ++requests !== 2 && clock.setTimer(() => resolve('ok'), CALL_MS));
  const chat = keel.model('chat', answer, { timeoutMs: 2 * CALL_MS });
  await play(() => times(3, chat));
  const startedAt = now();
  await play(() => times(30, chat));
  expect(now() - startedAt).toBe(CALL_MS);
});
