import { LinkedQueue } from './linked-queue.ts';

interface Watch {
  callbacks: LinkedQueue<() => void>;
  notify(): void;
}

const watches: WeakMap<AbortSignal, Watch> = new WeakMap();

/**
 * Calls `callback` when `signal` aborts, and returns a function that stops watching. However many calls share a
 * signal, it gets one listener: Node scans its list on every addition, and warns of a leak when it grows.
 */
export function onAbort(signal: AbortSignal, callback: () => void): () => void {
  const { callbacks, notify } = watches.get(signal) ?? watch(signal);
  if (callbacks.isEmpty) signal.addEventListener('abort', notify);
  const place = callbacks.join(callback);
  return () => {
    place.leave();
    if (callbacks.isEmpty) signal.removeEventListener('abort', notify);
  };
}

function watch(signal: AbortSignal): Watch {
  const callbacks = new LinkedQueue<() => void>();
  // Newest first, so that an inner call can unwind before the call around it gives up.
  const notify = (): void => {
    for (const callback of callbacks.list().reverse()) callback();
  };
  const made = { callbacks, notify };
  watches.set(signal, made);
  return made;
}
