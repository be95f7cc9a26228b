import { existsSync, readdirSync } from 'node:fs';
import type { Hit } from '../documents/library.ts';
import type { Failure, Fault, Faults } from './services.ts';

type Search = (query: string) => Hit[];

const SEARCH_OUTAGE_MS = 600_000;

export function countDrafts(folder: string): number {
  return existsSync(`${folder}/drafts`) ? readdirSync(`${folder}/drafts`).length : 0;
}

/** Once three drafts are written, search answers 429 for ten minutes. */
export function searchOutage(folder: string): Faults {
  let down: Fault | undefined;
  return {
    search(request) {
      if (countDrafts(folder) >= 3) down ??= outage(request.atMs, SEARCH_OUTAGE_MS, { status: 429 });
      return down?.(request);
    },
  };
}

/** It lasts for a time, so neither hammering nor backing off ends it sooner. */
export function outage(fromMs: number, forMs: number, failure: Failure = { status: 503 }): Fault {
  return ({ atMs }) => (atMs >= fromMs && atMs < fromMs + forMs ? failure : undefined);
}

/** A token bucket that holds one second's requests. A refusal takes no token. */
export function rateLimit(perSecond: number): Fault {
  let [tokens, filledAt] = [perSecond, 0];
  return ({ atMs }) => {
    tokens = Math.min(perSecond, tokens + ((atMs - filledAt) / 1000) * perSecond);
    filledAt = atMs;
    if (tokens < 1) return { status: 429, retryAfterSeconds: Math.ceil((1 - tokens) / perSecond) };
    tokens--;
    return undefined;
  };
}

/** Cuts the first stream that is served after a moment. */
export function cutStream(afterMs: number): Fault {
  let isSpent = false;
  return ({ atMs }) => {
    if (isSpent || atMs < afterMs) return undefined;
    isSpent = true;
    return 'cut';
  };
}

/** A request meets each fault in turn, until one fails it. */
export function inTurn(...faults: Fault[]): Fault {
  return (request) => faults.reduce<Failure | undefined>((failure, fault) => failure ?? fault(request), undefined);
}

/** A cache whose third answer names its best document by a path that it no longer has. */
export function withStalePath(search: Search): Search {
  let answers = 0;
  return (query) => {
    const isStale = ++answers === 3;
    return search(query).map((hit, rank) => (isStale && rank === 0 ? { ...hit, path: `old/${hit.path}` } : hit));
  };
}
