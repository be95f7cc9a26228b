import { hash } from 'node:crypto';
import { canonical, quoted } from '@evenkeel/core';

// Saved calls are found by these hashes, so a change to anything here needs a new journal format.

/** 132 bits of SHA-256. */
export function digest(text: string): string {
  return hash('sha256', text, 'base64url').slice(0, 22);
}

/** What may differ on a resume: a date in the prompt, or a backup model. */
const LOOSE_FIELDS = new Set(['system', 'instructions', 'systemInstruction', 'model']);
/** Changes with the state of the breakers. */
const IGNORED_FIELD = 'tools';
const SYSTEM_ROLES = new Set<unknown>(['system', 'developer']);
const STRING_END_CHARS = 8192;
/** Format 1 shared this between all the fields of an input, so a large schema could hide the prompt. */
const MAX_NODES_IN_FORMAT_1 = 400;
/** For each field of the input. */
const MAX_NODES = 100_000;
const MAX_DEPTH = 100;
/** How many items at each end of a list are looked at, besides the last. */
const NEIGHBOURS = 2;
const DATES_AND_TIMES =
  /\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?:\d\d[\d:.]{0,14}(?: ?[AP]M)?|\b[12]\d{12}\b|\b(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?\b|\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6} \d{1,4}/g;
/** Outside a system prompt, such a number is as likely to be an id. */
const EPOCH_SECONDS = /\b1\d{9}(?:\.\d+)?\b/g;

export interface Fingerprint {
  /** Lists by their length and the items at their ends, without the system prompt. */
  main: string;
  /** The system prompt. It tells apart calls that differ only there, such as one question put to three personas. */
  rest: string;
  /** The same for the model's name, which format 1 counts with the system prompt. */
  model?: string;
}

const isSystemMessage = (item: unknown): boolean => SYSTEM_ROLES.has((item as { role?: unknown } | null)?.role);

/** Identifies a model's input at a cost that does not grow with the conversation. */
export function fingerprint(input: unknown, format: number = 2): Fingerprint {
  const isFormat1 = format === 1;
  const loose: unknown[] = [];
  const aside: Aside = { loose, models: isFormat1 ? loose : [], neighbours: [] };
  const main = sketch(input, isFormat1, aside);
  const timeless = (parts: unknown[]): string =>
    parts
      .map((part) => sketch(part, isFormat1))
      .join()
      .replace(DATES_AND_TIMES, '');
  return {
    main: `${main} ${timeless(aside.neighbours)}`,
    rest: digest(timeless(loose).replace(EPOCH_SECONDS, '')),
    model: isFormat1 ? undefined : aside.models.map((model) => sketch(model, false)).join(),
  };
}

interface Aside {
  loose: unknown[];
  models: unknown[];
  /** Without them, "Summarise this." after one document would be the same call as after another. */
  neighbours: unknown[];
}

/** With `aside`, the loose parts are moved there. Without it they stay in. */
function sketch(root: unknown, isFormat1: boolean, aside?: Aside): string {
  const leftOut = aside?.loose;
  const parents: unknown[] = [];
  let nodes = 0;
  /** Inside a message, or a part that was set aside, there is no conversation to grow. */
  let listsAround = aside ? 0 : 1;

  const list = (items: unknown[], depth: number): string => {
    let [start, end] = [0, items.length];
    while (leftOut && start < end && isSystemMessage(items[start])) leftOut.push(items[start++]);
    while (leftOut && start < end && isSystemMessage(items[end - 1])) leftOut.push(items[--end]);
    if (start === end) return '[]';
    const isWhole = !isFormat1 && listsAround > 0;
    listsAround++;
    const head = isWhole ? end - 1 : Math.min(start + NEIGHBOURS, end - 1);
    let text = '';
    for (let at = start; at < end - 1; at++) {
      if (at === head) at = Math.max(head, end - 1 - NEIGHBOURS);
      if (aside) aside.neighbours.push(items[at]);
      else if (isWhole) text += `${visit(items[at], depth + 1)},`;
      else break;
    }
    text += visit(items[end - 1], depth + 1);
    listsAround--;
    return `[${end - start}:${text}]`;
  };

  const record = (fields: Record<string, unknown>, depth: number): string => {
    let text = '';
    for (const key of Object.keys(fields).sort()) {
      if (depth === 0 && !isFormat1) nodes = 0;
      // Deeper down, `model` or `system` is the user's own data. A request keeps its options in the top two levels.
      const isOption = aside && depth < 2 && !('role' in fields);
      if (fields[key] === undefined || (isOption && key === IGNORED_FIELD)) continue;
      if (isOption && LOOSE_FIELDS.has(key)) (key === 'model' ? aside.models : aside.loose).push(fields[key]);
      else text += `${quoted(key)}:${visit(fields[key], depth + 1)},`;
    }
    return `{${text}}`;
  };

  const longText = (text: string): string => {
    // The last message is new on each turn, so reading all of it does not grow with the conversation.
    if (aside && !isFormat1) return digest(text);
    return canonical([text.length, text.slice(0, STRING_END_CHARS), text.slice(-STRING_END_CHARS)]);
  };

  const visit = (value: unknown, depth: number): string => {
    if (++nodes > (isFormat1 ? MAX_NODES_IN_FORMAT_1 : MAX_NODES)) return '';
    if (typeof value === 'string' && value.length > 2 * STRING_END_CHARS) return longText(value);
    const isList = Array.isArray(value);
    if (!isList && Object.prototype.toString.call(value) !== '[object Object]') return inputText(value, isFormat1);
    if (!isFormat1 && parents.includes(value)) return 'circular';
    if (!isFormat1 && depth > MAX_DEPTH) return inputText(value, false);
    parents.push(value);
    const text = isList ? list(value, depth) : record(value as Record<string, unknown>, depth);
    parents.pop();
    return text;
  };

  return visit(root, 0);
}

/** All of an input. Format 1 wrote each file, form and set of headers as an empty object. */
export function inputText(input: unknown, isFormat1: boolean): string {
  return canonical(input, isFormat1 ? undefined : { blobs: [] });
}
