import { randomUUID } from 'node:crypto';
import { quoted } from '@evenkeel/core';
import type { CallKind } from './entry.ts';
import { digest, type Fingerprint, inputText } from './fingerprint.ts';
import type { Session } from './session.ts';

export interface CallIdentity {
  kind: CallKind;
  name: string;
  input?: unknown;
  /** Stands in for the input. */
  key?: string;
}

/** The top of a run, or the inside of one call. It gives each call made there a key that is the same on a resume. */
export class Scope {
  readonly session: Session;
  /** The keys of the enclosing calls, outermost first. */
  readonly path: string[];
  /** The same path with the inputs left out. */
  readonly lineage: string;
  /** It is inside a second or later attempt at an enclosing call. */
  isRetry = false;
  /** How many calls each identity has had, by the key of the first. */
  readonly #occurrences = new Map<string, number>();
  #givenBack: string[] | undefined;
  #firstSeen: Map<string, string> | undefined;

  constructor(session: Session, path: string[] = [], lineage = '') {
    this.session = session;
    this.path = path;
    this.lineage = lineage;
  }

  /** A scope whose calls are never replayed, for a question about the present. */
  static unrepeatable(session: Session, path: string[]): Scope {
    const key = digest(randomUUID());
    return new Scope(session, [...path, key], key);
  }

  /** The key of the next call with this identity. `print` stands in for a model's input. */
  nextKey({ kind, name, input, key }: CallIdentity, print?: Fingerprint): string {
    const prefix = `${this.path.at(-1) ?? ''} ${kind} ${quoted(name)}`;
    let base: string;
    if (key !== undefined) base = digest(`${prefix} key ${JSON.stringify(key)}`);
    else if (print)
      base = this.#refine(this.#refine(digest(`${prefix} ${print.main}`), 'first', print.rest), 'model', print.model);
    else base = digest(`${prefix} ${inputText(input, this.session.data.format === 1)}`);
    const free = this.#givenBack?.findIndex((given) => given.startsWith(base)) ?? -1;
    if (free >= 0) return this.#givenBack?.splice(free, 1)[0] as string;
    const first = `${base}-0`;
    let occurrence = this.#occurrences.get(first) ?? 0;
    const { skipped } = this.session;
    while (skipped.size > 0 && skipped.has(`${base}-${occurrence}`)) occurrence++;
    this.#occurrences.set(first, occurrence + 1);
    return occurrence === 0 ? first : `${base}-${occurrence}`;
  }

  /** The call did not take place, so the next one with its identity gets its key. */
  giveBack(key: string): void {
    this.#givenBack ??= [];
    this.#givenBack.push(key);
  }

  /**
   * What a fingerprint leaves out may change on a resume, so it counts only once two calls are seen to differ in
   * nothing else. The journal then notes which of them came first.
   */
  #refine(base: string, part: 'first' | 'model', value: string | undefined): string {
    if (value === undefined) return base;
    const note = `${part}:${base}`;
    this.#firstSeen ??= new Map();
    const first = this.session.getNote<string>(note) ?? this.#firstSeen.get(note) ?? value;
    this.#firstSeen.set(note, first);
    if (value === first) return base;
    this.session.setNote(note, first);
    return digest(base + value);
  }
}
