import { sleep, systemClock } from '@evenkeel/core';
import * as z from 'zod';
import { CheckpointError } from '../checkpoint-error.ts';
import { CLAIM_STATUS, type RunFields, type Store } from '../store.ts';
import { digest } from './fingerprint.ts';
import { HeldLease, releaseAbandoned } from './held-lease.ts';
import { readRecord } from './read-record.ts';
import type { RunData } from './run-data.ts';
import type { SessionOptions } from './session.ts';

const CLAIM_FORMAT = 1;
const POLL_MS = { first: 10, most: 250 };

/** The run that last sent a write. Its journal says what became of it, until `deleted` says that it had happened. */
export interface Claimant {
  runId: string;
  deleted?: true;
}

const claimSchema = z.object({
  format: z.int(),
  by: z.object({ runId: z.string(), deleted: z.literal(true).optional() }).optional(),
});

const fieldsOf = (by: Claimant | undefined): RunFields => ({
  status: CLAIM_STATUS,
  data: JSON.stringify({ format: CLAIM_FORMAT, by }),
});

/** `once` identifies a tool and its input. */
export const claimId = ({ tenant, thread }: RunData, once: string): string =>
  `claim:${digest(JSON.stringify([tenant, thread, once]))}`;

/**
 * The right to send one write for a whole thread. It is kept as a row among the runs, because their lease is the one
 * fenced lock that every store has.
 */
export class Claim {
  #by: Claimant | undefined;
  readonly #lease: HeldLease;

  private constructor(lease: HeldLease) {
    this.#lease = lease;
  }

  /** Waits for whoever holds it now. */
  static async take(
    store: Store,
    id: string,
    { clock, onBroken = () => {} }: SessionOptions,
    signal?: AbortSignal,
  ): Promise<Claim> {
    for (let waitMs = POLL_MS.first; ; waitMs = Math.min(waitMs * 2, POLL_MS.most)) {
      await releaseAbandoned(store, id);
      const acquired = await store.acquire(id, { ...fieldsOf(undefined), createdAt: clock.now() });
      if (acquired) {
        const claim = new Claim(new HeldLease(store, acquired.lease, clock, { onWritten() {}, onBroken }));
        await claim.#read(id, acquired.run.data);
        return claim;
      }
      // A lease runs out in real time, whatever clock the run has.
      await sleep(waitMs, systemClock, signal);
    }
  }

  get by(): Claimant | undefined {
    return this.#by;
  }

  /** Rejects if another holder has taken the claim since. */
  async assign(by: Claimant | undefined): Promise<void> {
    this.#by = by;
    await this.#lease.write({ bodies: [], run: fieldsOf(by), release: false, durable: true, matters: true });
  }

  /** Never rejects: a lease that cannot be released runs out. */
  async release(): Promise<void> {
    if (!this.#by) await this.#lease.deleteRun().catch(() => {});
    await this.#lease.abandon();
  }

  async #read(id: string, data: string): Promise<void> {
    try {
      const { format, by } = readRecord(claimSchema, data, `The record ${id}`);
      if (format > CLAIM_FORMAT)
        throw new CheckpointError(
          'newer_format',
          `The record ${id} was saved by a newer evenkeel. Upgrade to open it.`,
        );
      this.#by = by;
    } catch (error) {
      await this.#lease.abandon();
      throw error;
    }
  }
}
