import { canonical } from '@evenkeel/core';
import { CheckpointError } from '../checkpoint-error.ts';
import { decodeValue, encodeValue } from '../codec.ts';
import type { Store, StoredRun } from '../store.ts';
import { type Contents, loadContents } from './contents.ts';
import { withIdentity } from './format-1-writes.ts';
import { releaseAbandoned } from './held-lease.ts';
import { newRunData, type RunData, readRunData } from './run-data.ts';
import { Session, type SessionOptions } from './session.ts';

/** What makes a run the same run. A resume may leave these out, but not change them. */
export interface RunIdentity {
  input?: unknown;
  tenant?: string;
  /** A run that has none yet may be given one. */
  thread?: string;
  isTurn?: true;
}

export const runLabel = (id: string): string => `Run ${JSON.stringify(id)}`;

export function noSuchRun(id: string): CheckpointError {
  return new CheckpointError('not_found', `There is no run ${JSON.stringify(id)} in this store.`);
}

export function busy(id: string): CheckpointError {
  return new CheckpointError('busy', `${runLabel(id)} is already running: another holder has its lease.`);
}

export function inputOf(id: string, data: RunData): unknown {
  return data.input === undefined ? undefined : decodeValue(data.input, `the input of run ${JSON.stringify(id)}`);
}

export function checkIdentity(id: string, data: RunData, { input, tenant, thread, isTurn }: RunIdentity): void {
  // Any other body would take the place of the chat's answer.
  if (data.isTurn && !isTurn) {
    throw new CheckpointError(
      'input_mismatch',
      `${runLabel(id)} is a turn of a chat, so only its route can run it. It goes on when its client reconnects.`,
    );
  }
  const other =
    (input !== undefined && canonical(input) !== canonical(inputOf(id, data)) && 'input') ||
    (tenant !== undefined && tenant !== data.tenant && 'tenant') ||
    (thread !== undefined && thread !== (data.thread ?? thread) && 'thread');
  if (!other) return;
  throw new CheckpointError(
    'input_mismatch',
    `${runLabel(id)} was started with a different ${other}. ` +
      'Use a new id for a new task, or delete that run first.',
  );
}

export interface Opened {
  session: Session;
  /** The run as it stood before. */
  run: StoredRun;
  created: boolean;
}

/** Takes a run's lease and loads it. With an `identity`, a run that does not exist is made. */
export async function openSession(
  store: Store,
  id: string,
  options: SessionOptions,
  identity?: RunIdentity,
): Promise<Opened> {
  const { tenant, thread, isTurn } = identity ?? {};
  const fresh = identity && newRunData({ tenant, thread, isTurn, input: encodeInput(id, identity.input) });
  await releaseAbandoned(store, id);
  const create = fresh && { status: 'running', data: JSON.stringify(fresh), createdAt: options.clock.now() };
  const acquired = await store.acquire(id, create);
  if (!acquired) {
    if (!create && !(await store.getRun(id))) throw noSuchRun(id);
    throw busy(id);
  }
  const { lease, run, created } = acquired;
  try {
    const data = created && fresh ? fresh : readRunData(run);
    if (identity && !created) checkIdentity(id, data, identity);
    data.thread ??= thread;
    const contents: Contents = created ? { entries: [], notes: new Map() } : await loadContents(store, id);
    if (data.format === 1) contents.entries = contents.entries.map(withIdentity);
    return { session: new Session(store, lease, run, data, contents, options), run, created };
  } catch (error) {
    // The first error is the one to report, and a lease that cannot be released runs out.
    await store.write(lease, { release: true }).catch(() => {});
    throw error;
  }
}

/** Marks a run that was opened before as running again, and counts the crash if that is how it last ended. */
export async function resumeSession({ session, run }: Opened): Promise<void> {
  if (run.status === 'running' || run.status === 'rolling_back') session.data.crashes++;
  if (run.status === 'rolling_back') session.setStatus('rolling_back', session.data.ending);
  else session.setStatus('running', { usage: session.data.ending.usage });
  try {
    if (run.inboxVersion > 0) await session.inbox.read();
    await session.save(false);
  } catch (error) {
    await session.abandon();
    throw error;
  }
}

function encodeInput(id: string, input: unknown): string | undefined {
  return input === undefined ? undefined : encodeValue(input, `the input of run ${JSON.stringify(id)}`);
}
