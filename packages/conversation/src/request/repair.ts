import { hash } from 'node:crypto';
import { attempt } from '@evenkeel/core';
import { type CallPart, isWire, type Part, type RequestFormat, type ResultPart } from '../format.ts';
import { type Message, read, withParts } from './conversation.ts';
import { type Pair, pairUp } from './pairs.ts';
import { resultText } from './size.ts';

const UNKNOWN_OUTCOME =
  'No result of this call was recorded. Its outcome is unknown: it may or may not have taken effect.';

export type Flaw = 'missing_result' | 'misplaced_result' | 'stray_result' | 'duplicate_id' | 'empty_message';

export interface RepairOptions {
  /** Also mend what only some providers refuse. */
  isThorough: boolean;
  /** The provider holds the earlier turns. */
  isContinued: boolean;
  /** The ids of the calls before these messages. It is given the new ones. */
  ids?: Set<string>;
}

const isBlank = (part: Part): boolean => part.is === 'text' && !/\S/.test(part.text);

/** It keeps the id's length and alphabet, as some providers require. */
function freshId(id: string, taken: Set<string>): string {
  let fresh = id;
  for (let n = taken.size; taken.has(fresh); n++) fresh = id.slice(0, -6) + hash('sha256', `${n} ${id}`).slice(0, 6);
  return fresh;
}

/** Gives a new id to each call that shares one, and to its result. */
function renameDuplicates(pairs: Pair[], isThorough: boolean, taken: Set<string>, edits: Map<Part, Part | null>): void {
  const turnOf = new Map<string, number>();
  for (const { call, result, turnEnd } of pairs) {
    const given = call.id as string;
    const id = isThorough || turnOf.get(given) === turnEnd ? freshId(given, taken) : given;
    taken.add(id);
    turnOf.set(given, turnEnd);
    if (id !== given) for (const part of [call, result]) if (part) edits.set(part, { ...part, id });
  }
}

/** Mends what a provider refuses for good. Messages that need nothing stay the same objects. */
export function repair(
  format: RequestFormat,
  messages: readonly Message[],
  { isContinued, ids = new Set(), ...options }: RepairOptions,
): { messages: Message[]; flaws: Set<Flaw> } {
  const isThorough = options.isThorough || format.isStrict === true;
  const joined = pairUp(format, messages);
  // A turn in several messages is left so only while it is sound. Every provider takes a result straight after its call.
  const isSound = !options.isThorough && joined.pairs.every(({ result, isApart }) => result && !isApart);
  const { pairs, strays } = isSound || format.allowsGaps ? joined : pairUp(format, messages, false);
  const flaws = new Set<Flaw>();
  /** What takes a part's place. Null removes it. */
  const edits = new Map<Part, Part | null>();
  if (!format.pairsByName) renameDuplicates(pairs, isThorough, ids, edits);
  if (edits.size > 0) flaws.add('duplicate_id');

  // A turn with a missing or misplaced result gets all its results anew, straight after it.
  const answers = new Map<number, ResultPart[]>();
  for (const { result, isApart, turnEnd } of pairs) {
    if (result && (!isApart || format.allowsGaps)) continue;
    flaws.add(result ? 'misplaced_result' : 'missing_result');
    answers.set(turnEnd, []);
  }
  for (const { call, result, turnEnd } of pairs) {
    const { id, name, raw } = (edits.get(call) ?? call) as Pair['call'];
    answers.get(turnEnd)?.push({ is: 'result', name, content: UNKNOWN_OUTCOME, answers: raw, ...result, id });
    if (result && answers.has(turnEnd)) edits.set(result, null);
  }

  const mended = messages.flatMap((message, index): Message[] => {
    const added = answers.has(index) ? format.answering(answers.get(index) as ResultPart[]) : [];
    const isLast = index === messages.length - 1;
    // The start of an answer, which the model is to continue, may be empty.
    const dropsBlanks = isThorough && !(isLast && message.role === 'assistant');
    const parts = message.parts.flatMap((part): Part[] => {
      if (part.is === 'result' && strays.has(part) && !isContinued) {
        flaws.add('stray_result');
        added.push(format.fromUser(`[The result of an earlier tool call]\n${resultText(part.content)}`));
        return [];
      }
      // A lone string is no block that could be left out.
      if (!dropsBlanks || !isBlank(part) || (!part.raw && message.parts.length > 1))
        return edits.get(part) === null ? [] : [edits.get(part) ?? part];
      flaws.add('empty_message');
      return [];
    });
    const isEmpty = parts.length === 0 && (dropsBlanks || message.parts.length > 0);
    if (isEmpty && message.parts.every(isBlank)) {
      flaws.add('empty_message');
      // Without it, the model would continue its own last answer.
      if (isLast && messages[index - 1]?.role === 'assistant') added.push(format.fromUser('(empty)'));
    }
    const isSame = parts.length === message.parts.length && parts.every((part, at) => part === message.parts[at]);
    const own = isEmpty ? [] : [isSame ? message : withParts(format, message, parts)];
    return [...own, ...added.map((raw) => read(format, raw))];
  });
  return { messages: mended, flaws };
}

const isBroken = (part: Part): part is CallPart =>
  part.is === 'call' &&
  !part.isFreeform &&
  !part.byProvider &&
  typeof part.args === 'string' &&
  !isWire(attempt(() => JSON.parse(part.args as string)));

/** A server that parses the arguments of earlier calls refuses every later turn for one that is not a JSON object. */
export function withoutBrokenArguments(format: RequestFormat, messages: readonly Message[]): Message[] {
  return messages.map((message) => {
    const broken = message.parts.filter(isBroken);
    const raw = broken.length > 0 && format.withoutArguments?.(message.raw, broken);
    return raw ? read(format, raw) : message;
  });
}

/** Takes the reasoning out of the first `count` messages. */
export function withoutSignatures(format: RequestFormat, messages: readonly Message[], count: number): Message[] {
  return messages.flatMap((message, index) => {
    if (index >= count) return [message];
    if (format.unsigned) return [format.unsigned(message.raw) ?? []].flat().map((raw) => read(format, raw));
    const parts = message.parts.filter(({ is }) => is !== 'thinking');
    if (parts.length === message.parts.length) return [message];
    return parts.length > 0 ? [withParts(format, message, parts)] : [];
  });
}
