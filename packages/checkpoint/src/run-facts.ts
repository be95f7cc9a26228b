import { hash } from 'node:crypto';
import { attempt, type StopReason } from '@evenkeel/core';
import { inputOf } from './journal/open-session.ts';
import { type Ending, readRunData } from './journal/run-data.ts';
import { CLAIM_STATUS, type RunFacts, type StoredRun } from './store.ts';

const MAX_PART_CHARS = 400;
const MAX_INPUT_PARTS = 200;
const CAUSE_CHARS = 8;

/** Text as it is searched: in lower case, and fit for any database. */
export const searchable = (text: string): string => text.toLowerCase().toWellFormed().replaceAll('\0', ' ');

/** The strings and numbers in an input, outermost first. */
function wordsOf(input: unknown): string {
  const parts = new Set([input]);
  for (const part of parts) {
    if (typeof part !== 'object' || part === null || ArrayBuffer.isView(part)) continue;
    for (const inner of Object.values(part).slice(0, MAX_INPUT_PARTS - parts.size)) parts.add(inner);
  }
  const words = [...parts].filter((part) => typeof part === 'string' || typeof part === 'number');
  return words.map((word) => String(word).slice(0, MAX_PART_CHARS)).join(' ');
}

/** What differs from run to run in one fault's message: addresses, and words with a digit, but for an HTTP status. */
const PARTICULARS = /\S*(?:@|:\/\/)\S*|\b(?![45]\d\d\b)[\w.-]*\d[\w.-]*/g;

/** In what a body threw, a quoted value is a particular too. In a stop's message, it names a budget. */
const QUOTED = /"[^"]*"|(?<!\w)'[^']*'/g;

/** Where a stop's message names its cause. The rest has amounts, a call's id, or the words of an open breaker. */
const COMPONENT_AND_REASON = /^.+? \(\w+\)(?=: )/;
const HEADS: Partial<Record<StopReason, RegExp>> = {
  fatal: COMPONENT_AND_REASON,
  unavailable: COMPONENT_AND_REASON,
  budget: /^.+?(?=: )/,
  in_doubt: /^.+?(?= \()/,
};

/** What the runs that ended for the same cause have in common. */
function gistOf(id: string, { reason, message = '', cause, waitingFor, rollback }: Ending): string {
  if (rollback) return [...new Set(rollback.failed.map(({ name }) => name))].sort().join();
  // That message is written for the model, and quotes its arguments.
  if (reason === 'loop') return `${cause?.component} ${cause?.loop}`;
  // The names of waits are kept whole, since one answer goes to all the runs of a cause.
  if (waitingFor) return JSON.stringify(waitingFor);
  const [line = ''] = message.replaceAll(JSON.stringify(id), '').slice(0, MAX_PART_CHARS).split('\n');
  return ((reason && HEADS[reason]?.exec(line)?.[0]) ?? line.replace(QUOTED, '#')).replace(PARTICULARS, '#');
}

export function hasWorkLeft(status: string, { reason, rollback }: Ending): boolean {
  if (status === 'rolled_back') return rollback?.failed.length !== 0;
  return status === 'failed' || status === 'set_aside' || (status === 'stopped' && reason !== 'cancelled');
}

/** The mail is an answer, or the late result of a write. */
export const wakesOnMail = (status: string, { reason }: Ending): boolean =>
  status === 'stopped' && (reason === 'waiting' || reason === 'in_doubt');

/** True for a run that was running when it was last saved. */
export const isInProgress = (status: string): boolean => status === 'running' || status === 'rolling_back';

/**
 * What a store can index a run by, to serve `RunQuery.facts` and `countRuns`. It changes only with `status` and `data`.
 * Undefined where the data cannot be read, as when it is damaged or encrypted.
 */
export function runFacts(run: Pick<StoredRun, 'id' | 'status' | 'data'>): RunFacts | undefined {
  const { id, status } = run;
  if (status === CLAIM_STATUS) return { text: '' };
  return attempt(() => {
    const data = readRunData(run);
    const { tenant, thread, isTurn, ending, inboxSeen } = data;
    const { reason, message } = ending;
    const parts = [id, tenant, thread, message, wordsOf(inputOf(id, data))];
    const cause = hasWorkLeft(status, ending) && hash('sha256', `${status} ${reason} ${gistOf(id, ending)}`);
    return {
      reason,
      tenant,
      thread,
      isTurn,
      cause: cause ? cause.slice(0, CAUSE_CHARS) : undefined,
      inboxSeen: wakesOnMail(status, ending) ? inboxSeen : undefined,
      text: searchable(parts.flatMap((part) => part?.slice(0, MAX_PART_CHARS) ?? []).join('\n')),
    };
  });
}
