import { type Check, checkOptions, is } from '@evenkeel/core';

export interface PostgresOptions {
  /** How long a run's lease, or a budget's hold, lasts after its process was last heard from. Default: 30,000. */
  leaseMs?: number;
  /**
   * The schema that holds the tables: up to 44 lower-case letters, digits and `_`. It is made if it is missing.
   * Default: `'evenkeel'`.
   */
  schema?: string;
  /** How long one operation may take, the wait for a connection included, before it fails. Default: 30,000. */
  timeoutMs?: number;
}

export type Settings = Required<PostgresOptions>;

/** pg-boss takes 50 characters, and the fleet adds `_queue`. */
const SCHEMA_NAME = /^(?!pg_)[a-z_][a-z\d_]{0,43}$/;

export const isDuration = is.check(
  'a number from 1 to 2147483647',
  (ms) => typeof ms === 'number' && ms >= 1 && ms < 2 ** 31,
);
export const within = (least: number, most: number): Check =>
  is.check(
    `a whole number from ${least} to ${most}`,
    (value) => is.integer(least).accepts(value) && (value as number) <= most,
  );
const isSchemaName = is.check(
  'up to 44 lower-case letters, digits and _, not starting with a digit or pg_',
  (name) => typeof name === 'string' && SCHEMA_NAME.test(name),
);

export function toSettings(owner: string, options: PostgresOptions): Settings {
  checkOptions(owner, options, { leaseMs: isDuration, schema: isSchemaName, timeoutMs: isDuration });
  const { leaseMs = 30_000, schema = 'evenkeel', timeoutMs = 30_000 } = options;
  return { leaseMs, schema, timeoutMs };
}
