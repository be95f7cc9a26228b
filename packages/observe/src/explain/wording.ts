import type { ErrorReason } from '@evenkeel/core';

// Written for the person on call. What a model is told is in @evenkeel/errors and @evenkeel/loop-detect.

export interface Wording {
  /** A few words, fit for a heading. */
  name: string;
  advice: string;
}

const DOWN = 'Check that the service is up.';

export const ERRORS: Record<ErrorReason, Wording> = {
  rate_limit: { name: 'rate limited', advice: 'Send fewer calls at once with `pace`, or ask for a higher limit.' },
  overloaded: { name: 'overloaded', advice: DOWN },
  timeout: { name: 'timed out', advice: 'Check that the service is up, and that `timeoutMs` gives it long enough.' },
  network: { name: 'not reachable', advice: 'Check its address, and the network between you and it.' },
  server: { name: 'server error', advice: DOWN },
  conflict: { name: 'conflict', advice: 'Find what else changes the same thing at the same time.' },
  unknown: { name: 'error', advice: 'Read the error: evenkeel could not tell what kind it is.' },
  circuit_open: { name: 'breaker open', advice: `Earlier calls failed, so this one was not sent. ${DOWN}` },
  invalid_input: { name: 'input refused', advice: 'Check what it was sent.' },
  not_found: { name: 'not found', advice: 'Check the name or id that it was asked for.' },
  context_overflow: { name: 'context too long', advice: 'Shorten the conversation, or turn on `heal` to compact it.' },
  content_filter: { name: 'content filtered', advice: "Check the prompt against the provider's content policy." },
  too_large: { name: 'too large', advice: 'Send less at a time.' },
  invalid_output: { name: 'unusable reply', advice: 'Compare what it returned with what your code expects.' },
  command_failed: { name: 'command failed', advice: "Read the command's output." },
  blocked: { name: 'blocked', advice: 'A guard or a policy refused the call. Check whether it should have.' },
  bug: { name: 'bug', advice: 'Fix the code that threw.' },
  auth: { name: 'key refused', advice: 'Replace or renew its key.' },
  permission: { name: 'permission denied', advice: 'Give its key the permission that it lacks.' },
  quota: { name: 'out of credit', advice: 'Add credit or quota to the account with its provider.' },
  budget: { name: 'over budget', advice: 'Raise the limit that the error names.' },
  cancelled: { name: 'cancelled', advice: 'Find what aborted its signal.' },
};

export const AT_THE_GATE: Wording = {
  name: 'refused by the gate',
  advice: "Top up the budget of its token at the gate. Raising the run's own budget will not help.",
};

export const LIMITS: Record<string, string> = {
  usd: 'spending limit',
  tokens: 'token limit',
  calls: 'call limit',
  timeMs: 'time limit',
  depth: 'limit on nested sub-agents',
  fanOut: 'limit on sub-agents',
};

/** Each finishes "The agent …". `$` stands for the tool. */
export const LOOPS: Record<string, string> = {
  repeat: 'kept making the same call to $, and getting the same result',
  cycle: 'kept going round the same calls, among them $',
  reworded: 'kept rewording its calls to $, and learned nothing new',
  no_results: 'kept searching with $, and found nothing',
  same_error: 'kept getting the same error from $',
  waiting: 'kept checking $, which showed no change',
  endless_wait: 'waited a long time on $, which showed no change',
  empty_talk: 'kept sending messages that did not move the task on',
  identical_calls: 'asked for the same call to $ many times in a row',
  unchanged_state: 'took turns that did not change the state of its task',
  repeated_text: 'kept repeating its own replies',
  similar_meaning: 'kept asking $ for much the same thing',
  reflection: 'was judged to be going in circles',
  drift: 'was judged to have left its task',
};

/** A trace may come from anywhere, so `constructor` is a possible key. */
export const lookUp = <Row>(table: Record<string, Row>, key: string | undefined): Row | undefined =>
  key !== undefined && Object.hasOwn(table, key) ? table[key] : undefined;
