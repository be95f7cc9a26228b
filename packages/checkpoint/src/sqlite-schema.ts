import { crc32 } from 'node:zlib';
import * as z from 'zod';

export const FORMAT_VERSION = 1;

/**
 * Ids and names are kept as JSON strings, which escapes the NULs and lone surrogates that SQLite's text would lose.
 * Every write changes the run's row, so its `data`, which may be large, has a table to itself.
 * The version is not in `user_version`, as other evenkeel packages may keep tables in the same file.
 */
export const CREATE_TABLES: string = `
CREATE TABLE evenkeel_format (version INTEGER NOT NULL) STRICT;
INSERT INTO evenkeel_format VALUES (${FORMAT_VERSION});

CREATE TABLE evenkeel_runs (
  run INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  status TEXT NOT NULL,
  resume_at REAL,
  created_at REAL NOT NULL,
  updated_at REAL NOT NULL,
  inbox_version INTEGER NOT NULL DEFAULT 0,
  token TEXT,
  holder TEXT,
  renewed_at REAL NOT NULL DEFAULT 0,
  lease_ms REAL NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX evenkeel_runs_by_age ON evenkeel_runs (created_at, id);
CREATE INDEX evenkeel_runs_by_status ON evenkeel_runs (status, created_at, id);

CREATE TABLE evenkeel_run_data (run INTEGER PRIMARY KEY, data TEXT NOT NULL) STRICT;

CREATE TABLE evenkeel_entries (
  run INTEGER NOT NULL,
  key TEXT NOT NULL,
  checksum INTEGER NOT NULL,
  body TEXT NOT NULL,
  UNIQUE (run, key)
) STRICT;

CREATE TABLE evenkeel_inbox (run INTEGER NOT NULL, name TEXT NOT NULL, body TEXT NOT NULL, UNIQUE (run, name)) STRICT;
CREATE TABLE evenkeel_snapshots (id TEXT NOT NULL UNIQUE, body TEXT NOT NULL) STRICT;
`;

export const quote = (name: string): string => JSON.stringify(name);

const quoted = z.string().transform((text, context): string => {
  try {
    return z.string().parse(JSON.parse(text));
  } catch {
    context.addIssue('not a JSON string');
    return z.NEVER;
  }
});

/** SQLite checks the structure of its pages but not their contents, and a changed result must not be replayed. */
export const checksum = (key: string, body: string): number => crc32(body, crc32(key));

export const runRow = z.object({
  id: quoted,
  status: z.string(),
  resume_at: z.number().nullable(),
  data: z.string(),
  created_at: z.number(),
  updated_at: z.number(),
  inbox_version: z.int(),
  holder: z.string().nullable(),
  renewed_at: z.number(),
  lease_ms: z.number(),
});
export type RunRow = z.infer<typeof runRow>;

export const countRow = z.object({
  status: z.string(),
  cause: z.string().nullable(),
  needs: z.enum(['person', 'worker', 'client']).nullable(),
  count: z.int(),
  since: z.number(),
  example: z.string(),
});
export const fenceRow = z.object({ run: z.int(), inbox_version: z.int() });
export const inboxRow = z.object({ name: quoted, body: z.string() });
export const snapshotRow = z.object({ body: z.string() });
export const nameRow = z.object({ name: z.string() });
export const versionRow = z.object({ version: z.int().positive() });
export const entryRow = z
  .object({ key: z.string(), body: z.string(), checksum: z.int() })
  .refine((row) => row.checksum === checksum(row.key, row.body), 'an entry does not match its checksum');
