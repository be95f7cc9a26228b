import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { date, duration } from '../../src/account/format.ts';

const TICK_MS = 5_000;

/** How long ago, in its largest unit. */
export function Age({ at, suffix = '' }: { at: number; suffix?: string }): VNode {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(1, Math.round((Date.now() - at) / 1000));
  const text = seconds < 60 ? `${seconds}s` : duration(seconds * 1000).split(' ')[0];
  return (
    <time dateTime={new Date(at).toISOString()} title={date(at)}>
      {text}
      {suffix}
    </time>
  );
}
