import { expect, test } from 'vitest';
import { LinkedQueue } from './linked-queue.ts';

test('members keep their order as others leave, and leaving twice takes out nobody else', () => {
  const queue = new LinkedQueue();
  const [a, b, c] = ['a', 'b', 'c'].map((name) => queue.join(name));
  b.leave();
  queue.join('d');
  b.leave();
  expect(queue.list()).toEqual(['a', 'c', 'd']);
  a.leave();
  c.leave();
  expect([queue.first, queue.isEmpty]).toEqual(['d', false]);
});
