import { CheckpointError, type Lease, type Store, type StoredRun } from '@evenkeel/checkpoint';
import { handOverClaims } from '../writes/thread-writes.ts';

const isUnreadable = (error: unknown): boolean =>
  error instanceof CheckpointError && (error.code === 'corrupt' || error.code === 'newer_format');

/** Deletes a run whose lease is held, and leaves its thread the fact that its writes happened. */
export async function deleteRun(store: Store, { lease, run }: { lease: Lease; run: StoredRun }): Promise<void> {
  try {
    await handOverClaims(store, run);
  } catch (error) {
    if (!isUnreadable(error)) {
      // The first error is the one to report, and a lease that cannot be released runs out.
      await store.write(lease, { release: true }).catch(() => {});
      throw error;
    }
  }
  await store.deleteRun(lease);
}
