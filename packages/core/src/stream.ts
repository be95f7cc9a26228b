import { Readable } from 'node:stream';

/** An async iterable, which takes in web streams, Node Readables, generators and the providers' own streams. */
export type Stream<Chunk = unknown> = AsyncIterable<Chunk>;

/** How a stream is read: with `getReader`, or only with `for await`. */
export type StreamShape = 'web' | 'iterable';

type Source = AsyncIterator<unknown>;

/** True for an async iterable or a web ReadableStream. */
export function isStream(value: unknown): value is Stream {
  return typeof value === 'object' && typeof (value as Stream | null)?.[Symbol.asyncIterator] === 'function';
}

/** Tells a web stream from any other async iterable. */
export function streamShape(stream: Stream): StreamShape {
  return stream instanceof ReadableStream ? 'web' : 'iterable';
}

/** Gives `chunks` the shape of the stream that they came from. */
export function streamOf<Chunk>(chunks: AsyncIterable<Chunk>, shape: StreamShape): Stream<Chunk> {
  return shape === 'web' ? webStream(chunks[Symbol.asyncIterator]()) : chunks;
}

/** Takes a stream's iterator. `resume` gives back a stream of the same type that reads from another iterator. */
export function openStream<Given extends Stream>(stream: Given): { source: Source; resume(from: Source): Given } {
  const open = stream instanceof ReadableStream ? openWeb : stream instanceof Readable ? openNode : openIterable;
  return open(stream as never) as { source: Source; resume(from: Source): Given };
}

interface Opened {
  source: Source;
  resume(from: Source): Stream;
}

function webStream<Chunk>(from: AsyncIterator<Chunk>): ReadableStream<Chunk> {
  return new ReadableStream<Chunk>(
    {
      async pull(controller: ReadableStreamDefaultController<Chunk>): Promise<void> {
        const { done, value } = await from.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
      async cancel(reason: unknown): Promise<void> {
        await from.return?.(reason);
      },
    },
    // No reading ahead: a failure would discard the chunks that wait in the queue.
    { highWaterMark: 0 },
  );
}

// The built-in iterators of web and Node streams queue `return` behind a pending read, which may never finish.
function openWeb(stream: ReadableStream): Opened {
  const reader = stream.getReader();
  const source: Source = {
    next: () => reader.read() as Promise<IteratorResult<unknown>>,
    return: (value: unknown) => reader.cancel(value).then(() => ({ done: true, value })),
  };
  return { source, resume: webStream };
}

function openNode(stream: Readable): Opened {
  // The iterator reports an error at its next read. Until then, one with no listener would end the process.
  stream.on('error', () => {});
  const chunks = stream[Symbol.asyncIterator]();
  const source: Source = {
    next: () => chunks.next(),
    async return(value: unknown): Promise<IteratorResult<unknown>> {
      stream.destroy();
      return { done: true, value };
    },
  };
  const resume = (from: Source): Readable => {
    const options = { objectMode: stream.readableObjectMode, encoding: stream.readableEncoding ?? undefined };
    // `Readable.from` would pass the consumer's own `destroy(error)` to `throw`, as if the source had failed.
    const reads = { next: () => from.next(), return: from.return?.bind(from) };
    return forwardMembers(stream, Readable.from({ [Symbol.asyncIterator]: () => reads }, options));
  };
  return { source, resume };
}

/** Lends `copy` what a subclass adds to Readable, such as an HTTP response's `statusCode` and `headers`. */
function forwardMembers(original: Readable, copy: Readable): Readable {
  for (let owner: object = original; owner !== Readable.prototype; owner = Object.getPrototypeOf(owner)) {
    for (const name of Object.getOwnPropertyNames(owner)) {
      // With a `write` and no writable state, Node would take the copy for a broken duplex.
      if (name in copy || /^(_|writ)/.test(name)) continue;
      const get = (): unknown => {
        const member: unknown = Reflect.get(original, name);
        return typeof member === 'function' ? member.bind(original) : member;
      };
      Object.defineProperty(copy, name, { get, configurable: true });
    }
  }
  return copy;
}

// Changed in place, because a copy or a proxy would break the methods that use private fields.
function openIterable(stream: Stream): Opened {
  const iterator = stream[Symbol.asyncIterator]();
  const source: Source = {
    next: iterator.next.bind(iterator),
    return: iterator.return?.bind(iterator),
    throw: iterator.throw?.bind(iterator),
  };
  const resume = (from: Source): Stream => {
    const target = Object.isExtensible(stream) ? stream : Object.create(stream);
    if (Object.is(iterator, stream)) {
      for (const name of ['next', 'return', 'throw'] as const) if (from[name]) define(target, name, from[name]);
      return target;
    }
    // The OpenAI and Anthropic streams read through an `iterator` field, and `tee` may go straight to it.
    const key = 'controller' in target && typeof target.iterator === 'function' ? 'iterator' : Symbol.asyncIterator;
    const original: unknown = target[key];
    define(target, key, () => {
      // A second reading is the stream's own affair: it starts again, or refuses.
      define(target, key, original);
      return { ...from, [Symbol.asyncIterator]: () => from };
    });
    return target;
  };
  return { source, resume };
}

function define(target: object, key: PropertyKey, value: unknown): void {
  Object.defineProperty(target, key, { value, configurable: true, writable: true });
}
