// Runs one LangGraph program twice: alone, resumed as its docs say, and under `runThread`.
import './no-tracing.ts';
import { modelForTest } from '@evenkeel/scenarios/testing';
import { Command, MemorySaver } from '@langchain/langgraph';
import { ChatOpenAI } from '@langchain/openai';
import { createKeel } from 'evenkeel';
import { expect } from 'vitest';
import { guardMiddleware, guardModel, guardTools, pendingApprovals, runThread } from '../src/index.ts';

const MAX_ATTEMPTS = 12;

/** What a program is built from. Without a keel, each guard leaves its argument as it is. */
async function rigFor(script, keel) {
  const log = [];
  const { baseUrl, requests } = await modelForTest(script?.() ?? (() => ({ text: 'Hello.' })));
  const chat = new ChatOpenAI({
    model: 'gpt-4o-mini',
    apiKey: 'test',
    maxRetries: 0,
    configuration: { baseURL: baseUrl },
  });
  /** Logs a piece of work, and gives how many times it has now been done. */
  const did = (what) => log.push(what) && log.filter((one) => one === what).length;
  return {
    keel,
    log,
    requests,
    chat,
    did,
    checkpointer: new MemorySaver(),
    /** Logs it, and fails the first time. */
    failOnce(what) {
      if (did(what) === 1) throw new Error(`${what} failed.`);
    },
    model: (model) => (keel ? guardModel(keel, model) : model),
    tools: (tools, options) => (keel ? guardTools(keel, tools, options) : tools),
    middleware: (options) => (keel ? [guardMiddleware(keel, options)] : []),
    /** A write of the program's own, outside any LangChain tool. */
    write: (name) => {
      const send = (to) => did(`${name} ${to}`);
      const guarded = keel?.tool(name, send, { effect: 'write' });
      return async (to) => (guarded ? (await guarded(to)).data : send(to));
    },
  };
}

function turnAlone(graph, asked, answer) {
  return async ({ input, config, whilePaused, isAbandoned }) => {
    const onward = { ...config, configurable: { thread_id: config.configurable.thread_id } };
    let [next, where] = [input, config];
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++, where = onward) {
      const result = await graph.invoke(next, where).catch((error) => ({ error }));
      next = null;
      if (isAbandoned) return undefined;
      if (result?.error) continue;
      const interrupts = result?.__interrupt__ ?? [];
      if (interrupts.length === 0) return result;
      asked.push(...interrupts.map(({ value }) => value));
      await whilePaused?.();
      const byId = Object.fromEntries(interrupts.map(({ id, value }) => [id, answer(value)]));
      next = new Command({ resume: whilePaused ? Object.values(byId)[0] : byId });
    }
    throw new Error('The turn did not end.');
  };
}

function turnGuarded(graph, asked, answer, keel) {
  let turns = 0;
  return async ({ input, config, whilePaused, isAbandoned }) => {
    const id = `turn ${++turns}`;
    let result;
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      result = await keel
        .run({ id }, (run) => runThread(run, graph, { input, config }, (next, given) => graph.invoke(next, given)))
        .catch((error) => ({ error }));
      if (isAbandoned) return undefined;
      if (result.status === 'completed') return result.value;
      const pending = await pendingApprovals(keel, id);
      if (pending.length > 0) await whilePaused?.();
      for (const { name, request } of pending) {
        asked.push(request);
        await keel.runs.answer(id, name, answer(request));
      }
    }
    throw new Error(`The turn did not end: ${result.message ?? result.error?.stack}`);
  };
}

/** Messages by their text, since their ids are random. */
const plain = (value) =>
  JSON.parse(JSON.stringify(value ?? null, (key, part) => (key === 'messages' ? part.map(textOf) : part)));
const textOf = (message) => `${message.type}: ${message.text}`;

async function observe({ build, script, play, input = {}, options, answer = (asked) => `${asked} ok` }, isGuarded) {
  const diverged = [];
  const onEvent = (event) => event.type === 'replay.diverged' && diverged.push(event);
  const keel = isGuarded ? createKeel({ retry: false, breaker: false, replayGraceMs: 20, onEvent }) : undefined;
  const rig = await rigFor(script, keel);
  const graph = build(rig);
  const asked = [];
  const config = { ...options, configurable: { thread_id: 'chat' } };
  const take = (keel ? turnGuarded : turnAlone)(graph, asked, answer, keel);
  const turn = (more) => take({ input, config, ...more });
  const result = await (play ? play({ turn, graph, config }) : turn());
  const { values } = await (graph.graph ?? graph).getState(config);
  const facts = { result: plain(result), state: plain(values), asked: asked.length, diverged };
  return { ...facts, work: rig.log.toSorted(), requests: rig.requests.length };
}

/** Expects the same work, questions, result and state both ways. Resolves to them. */
export async function expectSameAsAlone(program) {
  const alone = await observe(program, false);
  expect(await observe(program, true)).toEqual(alone);
  return alone;
}
