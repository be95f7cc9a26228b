import { expect, test } from 'vitest';
import { modelGuard, viewInput } from './adapter.ts';
import { createKeel, TransientError } from './index.ts';

test.each([
  [true, 'stopped', 1],
  [false, 'completed', 2],
])(
  'a stream that a framework reads fails midway; with hasReader: %s the run is %s',
  async (hasReader, status, count) => {
    const keel = createKeel({ heal: true, retry: { baseDelayMs: 1 } });
    const guard = modelGuard(keel, {}, { name: 'chat', idOf: () => undefined });
    let [report, attempts] = [undefined, 0];
    const view = { open: (input) => input, close: (request) => request, watch: (onChunk) => (report = onChunk) };
    const send = async () => {
      if (++attempts > 1) return 'Hello.';
      report({ object: 'chat.completion.chunk', choices: [{ index: 0, delta: { content: 'Hel' } }] }, hasReader);
      throw new TransientError('The connection was reset.');
    };
    const result = await keel.run({}, () => guard(viewInput({}, view), send));
    expect([result.status, attempts]).toEqual([status, count]);
  },
);
