import { expect, test } from 'vitest';
import { computedProperty } from './computed-property.ts';

const addCount = computedProperty('count');

test('each object computes its own value, each time that it is read', () => {
  let reads = 0;
  const [one, other] = [addCount({}, () => ++reads), addCount({}, () => 'other')];
  expect(reads).toBe(0);
  expect([one.count, one.count, other.count]).toEqual([1, 2, 'other']);
});

test('it is copied, compared and inherited as a plain field is', () => {
  const made = addCount({ id: 'a' }, () => 3);
  const plain = { id: 'a', count: 3 };
  for (const seen of [made, { ...made }, structuredClone(made), JSON.parse(JSON.stringify(made))])
    expect(seen).toStrictEqual(plain);
  expect([Object.create(made).count, new Proxy(made, {}).count]).toEqual([3, 3]);
});

test('it can be assigned', () => {
  const made = addCount({}, () => 3);
  made.count = 4;
  made.count++;
  expect({ ...made }).toEqual({ count: 5 });
});
