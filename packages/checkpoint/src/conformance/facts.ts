import assert from 'node:assert/strict';
import { encodeValue } from '../codec.ts';
import { type Ending, newRunData } from '../journal/run-data.ts';
import { runFacts } from '../run-facts.ts';
import type { FactsQuery, Store, StoredRun } from '../store.ts';
import { type Checks, T0, take } from './context.ts';

interface Saved {
  status: string;
  ending?: Ending;
  tenant?: string;
  input?: unknown;
  resumeAt?: number;
  isTurn?: true;
}

const refused = (attempt: number): Saved => ({
  status: 'stopped',
  ending: { reason: 'fatal', message: `chat failed (auth): key refused for request r${attempt}` },
});
const WAITING: Saved = { status: 'stopped', ending: { reason: 'waiting', waitingFor: ['approval'] } };
const RUNS: Record<string, Saved> = {
  a: { ...refused(1), tenant: 'acme\0' },
  b: refused(2),
  c: { status: 'completed', tenant: 'acme\0', input: { question: 'Où est ma COMMANDE à 100%?' } },
  d: WAITING,
  e: WAITING,
  f: { status: 'stopped', ending: { reason: 'unavailable' }, resumeAt: T0 + 9 },
};

async function save(store: Store, id: string, saved: Saved): Promise<void> {
  const { status, ending = {}, tenant, input, resumeAt, isTurn } = saved;
  const data = JSON.stringify({ ...newRunData({ tenant, isTurn, input: encodeValue(input, 'the input') }), ending });
  const run = { status, resumeAt, data };
  await store.write(await take(store, id), { run, updatedAt: T0 + id.charCodeAt(0), release: true });
}

async function fill(store: Store): Promise<string | undefined> {
  for (const [id, run] of Object.entries(RUNS)) await save(store, id, run);
  await store.post('e', 'answer:approval', 'yes');
  return runFacts((await store.getRun('a')) as StoredRun)?.cause;
}

/** A store that counts runs has an index, and is held to exact answers. Any other may give more. */
async function assertFinds(store: Store, facts: FactsQuery, ids: string): Promise<void> {
  const found = (await store.listRuns({ facts, limit: 100 })).map(({ id }) => id).sort();
  const isExact = (await store.countRuns?.({})) !== undefined;
  assert.equal(found.filter((id) => isExact || ids.includes(id)).join(''), ids, `with ${JSON.stringify(facts)}`);
}

export const FACTS: Checks = {
  async 'leaves out no run that has the facts asked for'({ store, other }) {
    const cause = await fill(store);
    await assertFinds(other, { reason: 'fatal' }, 'ab');
    await assertFinds(other, { cause }, 'ab');
    await assertFinds(other, { tenant: 'acme\0' }, 'ac');
    await assertFinds(other, { tenant: 'acme\0', needs: 'person' }, 'a');
    await assertFinds(other, { needs: 'person' }, 'abd');
    await assertFinds(other, { needs: 'worker' }, 'ef');
    await assertFinds(other, { updatedSince: T0 + 'e'.charCodeAt(0) }, 'ef');
    await assertFinds(other, { hasMail: true }, 'e');
    await assertFinds(other, { words: ['commande', 'où', '100%'] }, 'c');
    await assertFinds(other, { words: ['c_mm%'] }, '');

    await save(store, 'a', { status: 'completed' });
    await save(store, 'c', refused(3));
    await assertFinds(other, { cause }, 'bc');

    await save(store, 'f', { ...(RUNS.f as Saved), isTurn: true });
    await assertFinds(other, { needs: 'client' }, 'f');
    await assertFinds(other, { needs: 'worker' }, 'e');
  },

  async 'gives a run whose facts it cannot know to every query'({ store, other }) {
    await store.write(await take(store, 'x', { status: 'stopped', data: 'encrypted' }), { release: true });
    await store.post('x', 'answer:approval', 'yes');
    for (const facts of [{ tenant: 'acme' }, { words: ['any'] }, { hasMail: true }] as const) {
      await assertFinds(other, facts, 'x');
    }
  },

  async 'counts each run once or lists it as unindexed, if it counts at all'({ store, other }) {
    const cause = await fill(store);
    await take(store, 'r');
    const counts = await other.countRuns?.({});
    if (!counts) return;
    const shown = counts.map(({ status, needs, count }) => `${count} ${status} ${needs}`).sort();
    const expected = ['1 completed undefined', '1 stopped person', '1 stopped worker', '1 stopped worker'];
    assert.deepEqual(shown, [...expected, '2 stopped person']);
    await assertFinds(other, { unindexed: true }, 'r');

    const narrowed = await other.countRuns?.({ status: ['stopped'], facts: { tenant: 'acme\0' } });
    assert.deepEqual(narrowed, [{ status: 'stopped', cause, needs: 'person', count: 1, since: T0 + 97, example: 'a' }]);
  },

  async 'gives the one entry that is asked for'({ store, other }) {
    const put = ['note:"é"', 'other'].map((key) => ({ key, body: `of ${key}` }));
    await store.write(await take(store, 'a'), { put });
    const found = (await other.getEntries('a', 'note:"é"')).filter(({ key }) => key !== 'other');
    assert.deepEqual(
      found.map(({ key, body }) => ({ key, body })),
      put.slice(0, 1),
    );
  },
};
