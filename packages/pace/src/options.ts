import { is } from '@evenkeel/core';

/** The limits that you know a dependency to have. They are kept from the first call. */
export interface PaceSettings {
  /**
   * The most calls to start in a minute. They start at even intervals, since providers also count by the second.
   * Default: no limit.
   */
  requestsPerMinute?: number;
  /** The most input and output tokens to use in any 60 seconds. Default: no limit. */
  tokensPerMinute?: number;
  /** The most calls in progress at once. A stream counts until it ends. Default: no limit. */
  concurrency?: number;
  /** Tools and models of one group share their limits, across tenants too. Default: each has its own, for each tenant. */
  group?: string;
  /** How long a call may queue before it fails as `rate_limit`. Default: 30 minutes. */
  maxQueueMs?: number;
  /** The most calls that may queue or wait. Any more fail as `rate_limit`. Default: 10,000. */
  maxQueued?: number;
}

export interface WaitSettings {
  /**
   * How long a call waits for a service that is down, or that refuses every call. Default: 10 minutes for a model, 1
   * for a tool.
   */
  waitMs?: number;
}

export const DEFAULT_WAIT_MS = { model: 600_000, tool: 60_000 };
export const DEFAULT_MAX_QUEUE_MS = 1_800_000;
export const DEFAULT_MAX_QUEUED = 10_000;
/** The longest pause between two probes of a dependency that serves nobody. */
export const MAX_PROBE_GAP_MS = 20_000;

export const PACE_CHECKS = {
  requestsPerMinute: is.positive,
  tokensPerMinute: is.positive,
  concurrency: is.integer(1),
  group: is.text,
  maxQueueMs: is.nonNegative,
  maxQueued: is.integer(0),
};
export const WAIT_CHECKS = { waitMs: is.nonNegative };
