import * as z from 'zod';
import { decodeValue, encodeValue, MAX_VALUE_BYTES, tooLarge } from './codec.ts';

/** Plain JSON stands for itself. Anything else is an object with one of these as its only key. */
const TAGS: Record<string, (body: unknown) => unknown> = {
  $undefined: () => undefined,
  $number: (body) => Number(z.enum(['NaN', 'Infinity', '-Infinity', '-0']).parse(body)),
  $bigint: (body) =>
    BigInt(
      z
        .string()
        .regex(/^-?\d+$/)
        .parse(body),
    ),
  $date: (body) => z.date().parse(new Date(z.string().parse(body))),
  $buffer: (body) => Buffer.from(z.base64().parse(body), 'base64'),
  $bytes: (body) => new Uint8Array(Buffer.from(z.base64().parse(body), 'base64')),
  $set: (body) => new Set(z.array(z.unknown()).parse(fromReadable(body))),
  $map: (body) => new Map(z.array(z.tuple([z.unknown(), z.unknown()])).parse(fromReadable(body))),
  /** A user's own object that happens to look like a tag. */
  $object: (body) => mapValues(body as object, fromReadable),
  /** The rest, such as errors and cycles, in the journal's encoding. */
  $encoded: (body) => decodeValue(JSON.stringify(body), '$encoded'),
};

function mapValues(source: object, change: (value: unknown) => unknown): object {
  return Object.fromEntries(Object.entries(source).map(([key, value]) => [key, change(value)]));
}

function tagOf(value: object): string | undefined {
  const [key, other] = Object.keys(value);
  return key !== undefined && other === undefined && Object.hasOwn(TAGS, key) ? key : undefined;
}

function isPlainList(value: unknown): value is unknown[] {
  if (!Array.isArray(value)) return false;
  const keys = Object.keys(value);
  return keys.length === value.length && keys.every((key, index) => key === String(index));
}

class CycleFound extends Error {}

/** A copy of `root` that `JSON.stringify` keeps whole and a person can edit. Refuses what `encodeValue` refuses. */
export function toReadable(root: unknown, label: string): unknown {
  const encoded = encodeValue(root, label);
  const parents = new Set<object>();
  let leastBytes = 0;

  const encodeWhole = (value: object): unknown => {
    let leadsBack = false;
    const text = encodeValue(value, label, (part) => {
      leadsBack ||= part !== value && parents.has(part as object);
    });
    if (leadsBack) throw new CycleFound();
    leastBytes += text.length;
    return { $encoded: JSON.parse(text) };
  };

  const convertObject = (value: object): unknown => {
    if (isPlainList(value)) return value.map(convert);
    if (value instanceof Date && !Number.isNaN(value.getTime())) return { $date: value.toISOString() };
    if (Buffer.isBuffer(value)) return { $buffer: convert(value.toString('base64')) };
    if (value instanceof Uint8Array) return { $bytes: convert(Buffer.from(value).toString('base64')) };
    if (value instanceof Set) return { $set: convert([...value]) };
    if (value instanceof Map) return { $map: convert([...value]) };
    if (Object.getPrototypeOf(value)?.constructor?.name !== 'Object') return encodeWhole(value);
    const fields = mapValues(value, convert);
    return tagOf(value) ? { $object: fields } : fields;
  };

  const convert = (value: unknown): unknown => {
    // A part that is shared is written out at each use, so this can be far larger than the encoding above.
    leastBytes += typeof value === 'string' ? value.length + 4 : 4;
    if (leastBytes > MAX_VALUE_BYTES) throw tooLarge(label);
    if (value === undefined) return { $undefined: true };
    if (typeof value === 'bigint') return { $bigint: String(value) };
    if (Object.is(value, -0)) return { $number: '-0' };
    if (typeof value === 'number' && !Number.isFinite(value)) return { $number: String(value) };
    if (typeof value !== 'object' || value === null) return value;
    if (parents.has(value)) throw new CycleFound();
    parents.add(value);
    const converted = convertObject(value);
    parents.delete(value);
    return converted;
  };

  try {
    return convert(root);
  } catch (error) {
    // A RangeError is a full stack: the encoding is flat, however deep the value.
    if (error instanceof CycleFound || error instanceof RangeError) return { $encoded: JSON.parse(encoded) };
    throw error;
  }
}

/** The reverse of `toReadable`. Throws for a tag that an edit has broken. */
export function fromReadable(json: unknown): unknown {
  if (typeof json !== 'object' || json === null) return json;
  if (Array.isArray(json)) return json.map(fromReadable);
  const tag = tagOf(json);
  if (!tag) return mapValues(json, fromReadable);
  try {
    return TAGS[tag]?.(Reflect.get(json, tag));
  } catch (cause) {
    if (cause instanceof SyntaxError) throw cause;
    throw new SyntaxError(`${JSON.stringify(json).slice(0, 80)} is not a valid ${tag}`, { cause });
  }
}
