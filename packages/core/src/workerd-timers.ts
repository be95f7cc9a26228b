// On Cloudflare Workers a timer dies with the request that set it, though other requests may be waiting for it, as they do
// in a queue. So there a timer wakes now and then, and also fires those that are overdue, whoever set them.

const LOOK_MS = 250;

const pending = new Set<{ dueAt: number; fire(): void }>();

export const isWorkerd: boolean = globalThis.navigator?.userAgent === 'Cloudflare-Workers';

/** Returns a function that cancels it. */
export function setLastingTimer(callback: () => void, delayMs: number): () => void {
  let native: NodeJS.Timeout;
  const timer = {
    dueAt: Date.now() + delayMs,
    fire(): void {
      if (cancel()) callback();
    },
  };
  const cancel = (): boolean => {
    clearTimeout(native);
    return pending.delete(timer);
  };
  const look = (): void => {
    const leftMs = timer.dueAt - Date.now();
    native = leftMs > LOOK_MS ? setTimeout(adopt, LOOK_MS) : setTimeout(timer.fire, Math.max(0, leftMs));
  };
  const adopt = (): void => {
    // Another request may have cancelled this one, and could not clear it.
    if (!pending.has(timer)) return;
    look();
    const overdue = [...pending].filter(({ dueAt }) => dueAt + LOOK_MS < Date.now());
    for (const other of overdue) other.fire();
  };
  pending.add(timer);
  look();
  return cancel;
}
