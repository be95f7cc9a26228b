import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonical, quoted } from './canonical.ts';

test('the text that journals hash stays as it is', () => {
  const value = { z: [1, 'a', null, 2n], gone: undefined, at: new Date(0), set: new Set(['b', 'a']) };
  value.self = value;
  expect(canonical(value)).toBe(
    '{"at":"1970-01-01T00:00:00.000Z","self":circular,"set":set("a","b"),"z":[1,"a",null,2n],}',
  );
});

test('a name is quoted as JSON quotes it', () => {
  const name = fc.oneof(fc.string(), fc.string({ unit: 'binary-ascii' }), fc.constantFrom('a\n', '\ud800', 'é'));
  fc.assert(
    fc.property(name, (text) => quoted(text) === JSON.stringify(text)),
    { seed: 1, numRuns: 500 },
  );
});

test('different values have different texts', () => {
  const values = [
    1,
    '1',
    1n,
    [1],
    [[1]],
    { 0: 1 },
    null,
    'null',
    Buffer.from('a'),
    Buffer.from('b'),
    new Map([[1, 2]]),
  ];
  expect(new Set(values.map((value) => canonical(value))).size).toBe(values.length);
});

test('a value deeper than the call stack has a text, and one without an end is refused', () => {
  const nest = (core) =>
    Array(20_000)
      .fill()
      .reduce((inner) => ({ in: [inner] }), core);
  expect(canonical(nest(1))).not.toBe(canonical(nest(2)));
  const endless = () => ({ toJSON: endless });
  expect(() => canonical(endless())).toThrow(/nested over/);
});

test('files, forms and headers are read only on request, and hidden state is reported', () => {
  class Money {
    currency = 'EUR';
    #cents = 1;
    cents = () => this.#cents;
  }
  class Point {
    x = 1;
  }
  const form = new FormData();
  form.set('photo', new File(['ab'], 'me.png'));
  const look = (value, unseen = { blobs: [] }) => [canonical(value, unseen), unseen.blobs.length, unseen.opaque];
  expect([canonical(form), canonical(Array(2).fill(1, 1))]).toEqual(['{}', '[,1]']);
  expect(look(form)).toEqual(['["FormData",["photo",["File","me.png","",2]]]', 1, undefined]);
  expect(look(new Headers({ a: 'b' }))[0]).toBe('["Headers",["a","b"]]');
  const parts = [new Money(), new ReadableStream(), new Point(), Object.create(null), new Date(0)];
  expect(parts.map((part) => look({ part })[2])).toEqual(['Money', 'ReadableStream', undefined, undefined, undefined]);
});
