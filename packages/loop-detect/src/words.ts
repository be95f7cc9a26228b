/** The hashes of a text's distinct words, in rising order. Of a long text only the lowest are kept, as a sample. */
export type Words = readonly number[];

export interface Scan {
  words: Words;
  /** Equal for texts with the same lines and list items, in whatever order. */
  hash: number;
}

const MAX_WORDS = 192;
/** Up to this many, as most arguments have, sorting by insertion takes less than calling the native sort. */
const FEW_WORDS = 24;
const FNV_OFFSET = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;

const NEWLINE = 10;

const GAP = 0;
const LETTER = 1;
const ITEM_END = 2;
const IDEOGRAPH = 3;
const SIGN = 4;
const ASCII_ROLES = Uint8Array.from({ length: 128 }, (_, code) => {
  const char = String.fromCharCode(code);
  if (/[a-z\d]/i.test(char)) return LETTER;
  if (/[\n,;{}[\]]/.test(char)) return ITEM_END;
  return /[\s"]/.test(char) ? GAP : SIGN;
});

// Scripts written without spaces count each character as a word.
function roleOf(code: number): number {
  if (code < 128) return ASCII_ROLES[code] as number;
  if ((code >= 0x2000 && code < 0x3040) || (code >= 0xff00 && code < 0xff10)) return SIGN;
  return code >= 0x3040 && code < 0xa000 ? IDEOGRAPH : LETTER;
}

function mix(hash: number): number {
  const mixed = Math.imul(hash ^ (hash >>> 16), 0x45d9f3b);
  return mixed ^ (mixed >>> 15);
}

/** A 32-bit hash of the exact text. Saved state holds these, so it must not change within a format version. */
export function hashText(text: string, seed: number = FNV_OFFSET): number {
  let hash = seed;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), FNV_PRIME);
  return mix(hash);
}

// Reused, since a scan runs on every call and never yields.
let found = new Int32Array(1_024);
/** Where in `found` a word with these low bits was last put. It spares most repeats the sort. */
const lately = new Int32Array(1_024);

/** Reads a text once, for its words and its hash. Both ignore spacing, and the case of ASCII letters. */
export function scan(text: string): Scan {
  const { length } = text;
  if (found.length < length) found = new Int32Array(length);
  let count = 0;
  let word = FNV_OFFSET;
  let item = FNV_OFFSET;
  let hash = 0;
  for (let at = 0; at <= length; at++) {
    const code = at < length ? text.charCodeAt(at) : NEWLINE;
    const role = roleOf(code);
    if (role === LETTER) {
      word = Math.imul(word ^ (code < 128 ? code | 32 : code), FNV_PRIME);
      continue;
    }
    if (word !== FNV_OFFSET) {
      count = collect(mix(word), count);
      item = Math.imul(item ^ mix(word), FNV_PRIME);
      word = FNV_OFFSET;
    }
    if (role === IDEOGRAPH) count = collect(mix(Math.imul(code, FNV_PRIME)), count);
    if (role === ITEM_END) {
      if (item !== FNV_OFFSET) hash = (hash + mix(item)) | 0;
      item = FNV_OFFSET;
    } else if (role !== GAP) item = Math.imul(item ^ code, FNV_PRIME);
  }
  return { words: lowestDistinct(count), hash };
}

function collect(word: number, count: number): number {
  const slot = word & (lately.length - 1);
  const at = lately[slot] as number;
  if (at < count && found[at] === word) return count;
  lately[slot] = count;
  found[count] = word;
  return count + 1;
}

function lowestDistinct(count: number): Words {
  sortFound(count);
  const words: number[] = [];
  for (let at = 0; at < count && words.length < MAX_WORDS; at++) {
    if (at === 0 || found[at] !== found[at - 1]) words.push(found[at] as number);
  }
  return words;
}

function sortFound(count: number): void {
  if (count > FEW_WORDS) return void found.subarray(0, count).sort();
  for (let next = 1; next < count; next++) {
    const word = found[next] as number;
    let at = next;
    for (; at > 0 && (found[at - 1] as number) > word; at--) found[at] = found[at - 1] as number;
    found[at] = word;
  }
}

/** True if some of the text's words may have been left out. */
export function isSample(words: Words): boolean {
  return words.length === MAX_WORDS;
}

/** The words of `words` that `known` lacks. Where `known` is a sample, words beyond its range count as lacking. */
export function without(words: Words, known: Words): Words {
  const lacking: number[] = [];
  let at = 0;
  for (const word of words) {
    while (at < known.length && (known[at] as number) < word) at++;
    if (known[at] !== word) lacking.push(word);
  }
  return lacking;
}

/** The words of both texts. */
export function union(one: Words, other: Words): Words {
  return [...one, ...without(other, one)].sort((left, right) => left - right);
}

// A scratch table indexed by a word's low bits. It is several times faster than merging, and errs by under 2%.
const marks = new Uint8Array(0x10000);

/** How many of `words` are in none of the `known` texts. */
export function countUnseen(words: Words, known: readonly Words[]): number {
  for (const word of words) marks[word & 0xffff] = 1;
  for (const text of known) for (const word of text) marks[word & 0xffff] = 0;
  let unseen = 0;
  for (const word of words) unseen += marks[word & 0xffff] as number;
  return unseen;
}

/** The share of the shorter text's words that the other also has, from 0 to 1. */
export function overlap(one: Words, other: Words): number {
  const fewer = Math.min(one.length, other.length);
  return fewer === 0 ? 0 : (one.length - without(one, other).length) / fewer;
}
