import { hash } from 'node:crypto';
import { PermanentError } from './agent-error.ts';

/** What a value holds that its text does not show. */
interface Unseen {
  /** Their bytes can be read only asynchronously. */
  blobs: Blob[];
  /** The class of the first part that hides its state, in private fields for instance. */
  opaque?: string;
}

/** An object whose parts are being written. */
interface Open {
  value: object;
  parts: readonly unknown[];
  texts: string[];
  join(texts: string[]): string;
}

/** Only an object that makes up new parts as it is read goes deeper. */
const MAX_DEPTH = 100_000;
/** As written, and as TypeScript, Babel and esbuild compile them. */
const PRIVATE_FIELDS = /\.#|PrivateField|__private|_class_private/;

/**
 * A value as text, the same for equal values whatever the order of their keys. An undefined property counts as absent.
 * With `unseen`, it also reads files, forms and headers, and notes there what it could not read.
 *
 * Journals keep hashes of this text, so what it writes for a given value must never change.
 */
export function canonical(value: unknown, unseen?: Unseen): string {
  if (typeof value !== 'object' || value === null) return leaf(value);
  // A stack of our own, since a model or a user can nest an input deeper than the call stack goes.
  const stack = [open(value, unseen)];
  /** The objects on the stack, but for `value`. Many inputs have no others. */
  let parents: Set<unknown> | undefined;
  for (;;) {
    const top = stack.at(-1) as Open;
    const at = top.texts.length;
    if (at < top.parts.length) {
      const part = top.parts[at];
      if (typeof part !== 'object' || part === null) top.texts.push(at in top.parts ? leaf(part) : '');
      else if (part === value || parents?.has(part)) top.texts.push('circular');
      else if (stack.push(open(part, unseen)) <= MAX_DEPTH) parents = (parents ?? new Set()).add(part);
      else throw new PermanentError(`The input is nested over ${MAX_DEPTH} levels deep.`, { reason: 'invalid_input' });
      continue;
    }
    const text = top.join(top.texts);
    stack.pop();
    parents?.delete(top.value);
    if (stack.length === 0) return text;
    stack.at(-1)?.texts.push(text);
  }
}

const NEEDS_NO_ESCAPE = /^[\w .:/-]*$/;

/** `JSON.stringify` for a name, which seldom holds anything to escape. */
export const quoted = (name: string): string => (NEEDS_NO_ESCAPE.test(name) ? `"${name}"` : JSON.stringify(name));

function leaf(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return `${value}n`;
  return typeof value === 'function' ? 'function' : String(value);
}

// Adding strings links them, where `join` would copy the whole text again at each level.
const commas = (texts: string[]): string => texts.reduce((all, text, at) => (at ? `${all},${text}` : text), '');
const asList = (texts: string[]): string => `[${commas(texts)}]`;
const asSet = (texts: string[]): string => `set(${commas(texts.sort())})`;

function open(value: object, unseen: Unseen | undefined): Open {
  const of = (parts: readonly unknown[], join: Open['join'] = commas): Open => ({ value, parts, texts: [], join });
  if (Array.isArray(value)) return of(value, asList);
  if (value instanceof ArrayBuffer) return of([new Uint8Array(value)]);
  if (ArrayBuffer.isView(value)) {
    return of([], () => `bytes(${hash('sha256', new Uint8Array(value.buffer, value.byteOffset, value.byteLength))})`);
  }
  const fields = value as Record<string, unknown>;
  if (typeof fields.toJSON === 'function') return of([fields.toJSON()]);
  if (value instanceof Map || value instanceof Set || value instanceof URLSearchParams) return of([...value], asSet);
  if (value instanceof RegExp || value instanceof Error) return of([String(value)]);
  if (unseen && Object.getPrototypeOf(value) !== Object.prototype) {
    // By tag, as `undici` and `formdata-node` have classes of their own.
    const tag = Reflect.get(value, Symbol.toStringTag);
    if (tag === 'FormData' || tag === 'Headers') return of([tag, ...(value as FormData)], asList);
    if (tag === 'Blob' || tag === 'File') {
      unseen.blobs.push(value as Blob);
      return of([tag, fields.name, fields.type, fields.size], asList);
    }
    unseen.opaque ??= opaqueClassOf(value);
  }
  const keys: string[] = [];
  const parts: unknown[] = [];
  for (const key of Object.keys(fields).sort()) {
    const part = fields[key];
    if (part === undefined) continue;
    keys.push(key);
    parts.push(part);
  }
  return of(parts, (texts) => `{${keys.reduce((all, key, at) => `${all}${quoted(key)}:${texts[at]},`, '')}}`);
}

/** The name of an object's class, if its own fields do not show all of its state. */
export function opaqueClassOf(value: object): string | undefined {
  const classes: { name: string }[] = [];
  for (let from = Object.getPrototypeOf(value); from && Object.getPrototypeOf(from); from = Object.getPrototypeOf(from))
    classes.push(from.constructor);
  if (classes.length === 0) return undefined;
  const hidesState =
    Object.keys(value).length === 0 ||
    Symbol.asyncIterator in value ||
    Object.getOwnPropertySymbols(value).length > 0 ||
    classes.some((type) => PRIVATE_FIELDS.test(String(type)));
  return hidesState ? classes[0]?.name || 'a class' : undefined;
}
