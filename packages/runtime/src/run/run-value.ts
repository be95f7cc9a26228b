import { CheckpointError, type Codec } from '@evenkeel/checkpoint';
import { isStream, read } from '@evenkeel/core';
import { encodeResult } from '../journal.ts';

const isStreaming = (value: unknown): boolean =>
  value instanceof Response || isStream(value) || typeof read(value, 'toUIMessageStream') === 'function';

/** Encodes what a run's body returned. One that returns a reply still under way is told how to serve it. */
export function encodeRunValue(id: string, value: unknown, codec: Codec | undefined): string {
  try {
    return encodeResult({ kind: 'run', name: id }, value, codec);
  } catch (cause) {
    if (!isStreaming(value)) throw cause;
    throw new CheckpointError(
      'unstorable',
      `Cannot store the result of run "${id}": it is a Response or a stream, and a run ends as soon as its body returns. ` +
        'To stream a reply from a route, use chatRoute from @evenkeel/ai-sdk, or chatTurns from evenkeel. ' +
        'Otherwise read the stream to its end in the body, and return plain data.',
      { cause },
    );
  }
}
