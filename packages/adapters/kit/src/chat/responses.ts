/** A chat request that cannot be served. Its message goes to the client. */
export class BadChatRequest extends Error {
  override name = 'BadChatRequest';
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export const textResponse = (status: number, text: string): Response =>
  new Response(text, { status, headers: { 'content-type': 'text/plain; charset=utf-8' } });

/** A response's body. `leave` hears at once of a client that has gone, while `pieces` may be awaiting its next one. */
export function bodyOf(pieces: AsyncIterator<Uint8Array | string>, leave: () => void): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder();
  let isCancelled = false;
  return new ReadableStream({
    async pull(controller): Promise<void> {
      const { done, value } = await pieces.next();
      if (isCancelled) return;
      if (done) controller.close();
      else controller.enqueue(typeof value === 'string' ? encoder.encode(value) : value);
    },
    cancel(): void {
      isCancelled = true;
      leave();
    },
  });
}
