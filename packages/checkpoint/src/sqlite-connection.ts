import type { DatabaseSync, StatementSync } from 'node:sqlite';
import { describeIssues } from '@evenkeel/core';
import type * as z from 'zod';
import { CheckpointError } from './checkpoint-error.ts';
import { storageFailure } from './storage-failure.ts';

export type Parameter = string | number | null;

/** One open database: cached statements, checked rows, transactions, and failures as `CheckpointError`s. */
export class Connection {
  readonly path: string;
  readonly #database: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();
  #syncing: boolean | undefined;
  #closed = false;

  constructor(path: string) {
    this.path = path;
    // Loaded only now, as Node 22 prints a warning for it.
    this.#database = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path);
  }

  exec(sql: string): void {
    this.#database.exec(sql);
  }

  run(sql: string, ...parameters: Parameter[]): void {
    this.#statement(sql).run(...parameters);
  }

  rows<Row>(schema: z.ZodType<Row>, sql: string, ...parameters: Parameter[]): Row[] {
    let rows: unknown[];
    try {
      rows = this.#statement(sql).all(...parameters);
    } catch (error) {
      throw storageFailure(`use ${this.path}`, error);
    }
    return rows.map((row) => {
      const parsed = schema.safeParse(row);
      if (parsed.success) return parsed.data;
      const problem = describeIssues(parsed.error.issues);
      throw new CheckpointError('corrupt', `Cannot read ${this.path}: a row is corrupt (${problem}).`);
    });
  }

  /** Commits all of `work` or none. With `sync` it returns only once the disk has it. */
  transaction<Value>(sync: boolean, work: () => Value): Value {
    try {
      if (sync !== this.#syncing) {
        this.exec(`PRAGMA synchronous = ${sync ? 'FULL' : 'NORMAL'}`);
        this.#syncing = sync;
      }
      // A transaction that begins by reading cannot wait for the write lock later.
      this.run('BEGIN IMMEDIATE');
      const value = work();
      this.run('COMMIT');
      return value;
    } catch (error) {
      this.#rollBack();
      throw storageFailure(`write to ${this.path}`, error);
    }
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#statements.clear();
    this.#database.close();
  }

  #statement(sql: string): StatementSync {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#database.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }

  #rollBack(): void {
    try {
      this.exec('ROLLBACK');
    } catch {
      // None had begun, or SQLite has already rolled it back, as it does on a full disk.
    }
  }
}
