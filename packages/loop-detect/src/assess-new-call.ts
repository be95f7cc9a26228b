import { type Assessment, proven, suspected } from './assessment.ts';
import { MAX_STOCK_WORDS } from './reply-print.ts';
import {
  answersAnotherSubject,
  COMPARED,
  differOnlyByEcho,
  isSamePage,
  MIN_DETAILED_WORDS,
  nearlyKnown,
} from './resemblance.ts';
import type { Step } from './state.ts';
import type { Tuning } from './tuning.ts';
import { SEARCH_TOOL, verbOf } from './vocabulary.ts';
import { overlap } from './words.ts';

/** `next_item`: the same request about another thing, as in a bulk job. */
type Relation = 'next_item' | 'reworded' | 'unrelated';

/** How a step stands to its tool's latest steps. `match` is one with the same result, echoes of the call aside. */
interface Comparison {
  recent: Step[];
  match: Step | undefined;
  reworded: boolean;
}

/** An answer with fewer distinct words than this ("in stock") may be true of many things. */
const MIN_TELLING_WORDS = 6;
/** A search seldom gives two different questions the same answer, unless it is as short as "yes". */
const MIN_TELLING_SEARCH_WORDS = 3;
/** What a lookup by path or id weighs when it misses or finds a like record, as many in healthy work do. */
const BATCH_ITEM = 0.5;
const LEARNED: Assessment = { is: 'learned' };

/** Assesses a call with new arguments. `sameTool` holds its tool's earlier steps. */
export function assessNewCall(step: Step, sameTool: Step[], declaredWrite: boolean, tuning: Tuning): Assessment {
  const { type, hash } = step.reply;
  if (type === 'receipt') return { is: isAction(step, sameTool) ? 'changed' : 'neutral' };

  // Not `findLast`, which V8 does not inline, and most answers have no twin.
  const twin = sameTool.filter(({ reply }) => reply.hash === hash && reply.type === type).at(-1);
  if (twin?.call.gist === step.call.gist && !writes(step)) return proven('repeat', twin);

  const recent = sameTool.slice(-COMPARED);
  const relation = relationTo(step, recent, tuning);
  if (type === 'answer' && relation === 'next_item') {
    // A browser tool names the same button by a new handle in each snapshot, and a scroll by its distance.
    const sameButton = recent.filter(({ call }) => isSameButton(step, call));
    const last = sameButton.at(-1);
    if (last && !twin && isSamePage(step, sameButton, tuning)) return suspected('repeat', last, tuning.nearWeight);
    return declaredWrite ? LEARNED : assessNextItem(step, twin);
  }

  const match = twin ?? recent.findLast((earlier) => differOnlyByEcho(step, earlier));
  if (type === 'error') return match ? proven('same_error', match) : LEARNED;

  const comparison = { recent, match, reworded: relation === 'reworded' };
  return type === 'miss' ? assessMiss(step, comparison) : assessAnswer(step, comparison, tuning);
}

// A write with other arguments may have done other work, however like the last its reply is.
function writes({ tool }: Step): boolean {
  return verbOf(tool) === 'write';
}

// A tool that takes only free text and always says the same is a scratchpad: using it is not work.
function isAction(step: Step, sameTool: Step[]): boolean {
  return step.call.form !== 'note' || writes(step) || sameTool.some(({ reply }) => reply.hash !== step.reply.hash);
}

function isSameButton({ role, call }: Step, other: Step['call']): boolean {
  if (role !== 'page' || call.prose.length !== other.prose.length) return false;
  return call.prose.length > 0 ? overlap(call.prose, other.prose) === 1 : call.words.length === 1;
}

function relationTo({ call, reply, about }: Step, earlier: Step[], tuning: Tuning): Relation {
  const last = earlier.at(-1);
  // A batch changes what it names. These change their words, and at most a number besides.
  const sameNames = reply.type === 'miss' && about !== undefined && about === last?.about;
  if (sameNames && last.call.template !== call.template && overlap(call.prose, last.call.prose) > 0) return 'reworded';
  if (earlier.some((other) => other.call.template === call.template)) return 'next_item';
  if (call.form === 'fields' && earlier.every((other) => other.call.names !== call.names)) return 'next_item';
  return earlier.some((other) => overlap(call.prose, other.call.prose) >= tuning.minOverlap) ? 'reworded' : 'unrelated';
}

// Records of one form differ in few words, so only the very same answer counts against a bulk job.
function assessNextItem(step: Step, twin: Step | undefined): Assessment {
  if (!twin || writes(step)) return LEARNED;
  const size = step.reply.words.length;
  if (size > MAX_STOCK_WORDS || (step.call.form === 'question' && size >= MIN_TELLING_WORDS))
    return proven('reworded', twin);
  if (size >= MIN_DETAILED_WORDS) return suspected('reworded', twin, BATCH_ITEM);
  return step.call.form === 'question' ? { is: 'neutral' } : LEARNED;
}

// Only a rewording is sure to be futile. Lookups of different things may all miss.
function assessMiss({ tool, call, reply }: Step, { recent, match, reworded }: Comparison): Assessment {
  if (match && reworded) return proven('no_results', match);
  const asks = call.form === 'question' || call.form === 'note';
  const namesItAgain = match?.reply.hash === reply.hash && overlap(reply.words, call.words) > 0;
  if (match) return suspected('no_results', match, asks || namesItAgain ? 1 : BATCH_ITEM);
  const latest = recent.at(-1);
  return reworded && latest?.reply.type === 'miss' && (verbOf(tool) === 'read' || call.form === 'question')
    ? suspected('no_results', latest)
    : LEARNED;
}

function assessAnswer(step: Step, { recent, match, reworded }: Comparison, tuning: Tuning): Assessment {
  const latest = recent.at(-1);
  if (latest && answersAnotherSubject(step, latest)) return { is: 'neutral' };
  if (match) {
    const telling = isTelling(step, reworded);
    if (telling && !writes(step)) return proven('reworded', match);
    return telling || reworded ? suspected('reworded', match) : LEARNED;
  }
  // A query or a script picks from data that the agent has seen, and which part it picks is the news.
  if (!latest || writes(step) || step.call.form === 'command') return LEARNED;
  const stale = nearlyKnown(step, recent, reworded ? tuning.maxNovelty : tuning.maxNovelty / 2);
  return stale ? proven('reworded', latest, tuning.nearWeight) : LEARNED;
}

/** Whether getting this answer twice shows that two calls asked the same. */
function isTelling({ tool, call, reply }: Step, reworded: boolean): boolean {
  if (reply.words.length >= MIN_TELLING_WORDS) return true;
  if (call.prose.length === 0 || call.form === 'command' || verbOf(tool) !== 'read') return false;
  if (SEARCH_TOOL.test(tool)) return reworded || reply.words.length >= MIN_TELLING_SEARCH_WORDS;
  return reworded && call.form === 'question';
}
