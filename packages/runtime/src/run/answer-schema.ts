import { attempt, read, type Schema, validate } from '@evenkeel/core';
import * as z from 'zod';

// An answer is given in any process, days later, so its schema is saved as JSON Schema. That cannot say all that a
// schema can, and the wait checks the answer again when it takes it.

type JsonSchema = Record<string, unknown>;

/** JSON has no `undefined`. */
const OPTIONAL = 'x-optional';

/** Undefined for a schema that does not implement Standard JSON Schema, or that takes values which JSON lacks. */
export async function toJsonSchema(schema: Schema): Promise<JsonSchema | undefined> {
  const converter = read(schema, '~standard', 'jsonSchema') as { input(options: object): JsonSchema } | undefined;
  const json = attempt(() => converter?.input({ target: 'draft-2020-12' }));
  if (!json) return undefined;
  const isOptional = await validate(schema, undefined).then(
    ({ ok }) => ok,
    () => false,
  );
  return isOptional ? { ...json, [OPTIONAL]: true } : { ...json };
}

/** What is wrong with an answer, as far as a saved schema shows. */
export async function problemWith(answer: unknown, json: JsonSchema | undefined): Promise<string | undefined> {
  if (!json || (answer === undefined && json[OPTIONAL])) return undefined;
  // A pattern has lost its flags, and a format may be stricter here than in the library that named it.
  const isLossy = (key: string, part: unknown): boolean =>
    ['pattern', 'format'].includes(key) && typeof part === 'string';
  const sure = JSON.parse(JSON.stringify(json, (key, part) => (isLossy(key, part) ? undefined : part)));
  const schema = attempt(() => z.fromJSONSchema(sure));
  const checked = schema && (await validate(schema, answer));
  return checked && !checked.ok ? checked.problem : undefined;
}
