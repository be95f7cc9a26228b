import { createKeel, memoryStore } from 'evenkeel';
import { expect, test, vi } from 'vitest';
import { asking } from '../test/asking.ts';
import version1 from '../test/fixtures/approval-1.json' with { type: 'json' };

test('version 1 of a verdict keeps its call waiting', async () => {
  const [store, execute] = [memoryStore(), vi.fn()];
  await store.write((await store.acquire('r', version1.run)).lease, { put: version1.entries, release: true });
  expect(await asking(createKeel({ store }), execute, false)).toMatchObject({ reason: 'waiting' });
  expect(execute).not.toHaveBeenCalled();
});
