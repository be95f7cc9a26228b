import { readFileSync } from 'node:fs';
import { traceFile } from '@evenkeel/observe';
import { createKeel, memoryStore } from 'evenkeel';
import { fakeClock } from 'evenkeel/testing';
import { onTestFinished } from 'vitest';
import { readAccounts } from '../src/account/read-accounts.ts';
import { storedAccount } from '../src/account/stored-account.ts';
import { toTraceEvent } from '../src/input/trace-event.ts';
import { workspace } from './cli.ts';

export const httpError = (status, message = `HTTP ${status}`, more = {}) =>
  Object.assign(new Error(message), { status, ...more });
export const refusing =
  (...error) =>
  () =>
    Promise.reject(httpError(...error));
/** A reply that costs $0.01 at `PRICE`. */
export const REPLY = { text: 'Hello', usage: { input_tokens: 1_000, output_tokens: 0 } };
export const PRICE = { inputPerMillion: 10, outputPerMillion: 10 };

export const accountsIn = (path) => readAccounts(path, undefined, { onWarning: () => {} });
export const eventsIn = (path) =>
  readFileSync(path, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => toTraceEvent(JSON.parse(line), path));

/** A real keel on a fake clock, with a real trace file, and the accounts that its trace and its store give. */
export function traced({ path = workspace().path('trace.jsonl'), store = memoryStore(), ...options } = {}) {
  const clock = options.clock ?? fakeClock({ now: Date.UTC(2026, 2, 9, 14, 5) });
  const trace = traceFile(path);
  onTestFinished(() => trace.close());
  const keel = createKeel({
    store,
    random: () => 0.5,
    ...options,
    clock,
    onEvent: [trace, ...(options.onEvent ?? [])],
  });
  const fromStore = async (id = 'r', events) => storedAccount(store, await keel.runs.inspect(id), { events });
  return {
    keel,
    clock,
    store,
    path,
    takes: (ms) => new Promise((resolve) => clock.setTimer(resolve, ms)),
    read: (name, fn, more) => keel.tool(name, fn, { effect: 'read', ...more }),
    chat: keel.model('chat', () => REPLY, { price: PRICE }),
    /** Resolves to the result, or to `{ thrown }`. */
    run: (body, more) => clock.runUntil(keel.run({ id: 'r', ...more }, body).catch((thrown) => ({ thrown }))),
    fromTrace: async () => (await accountsIn(path)).at(-1),
    fromStore,
    fromBoth: (id) => fromStore(id, eventsIn(path)),
  };
}
