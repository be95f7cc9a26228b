import type { Entry, Session } from '../journal.ts';

/** Ends an undo's idempotency key, which also names the scope of the calls that it makes. No call's key ends so. */
export const UNDO_SUFFIX = '-undo';

export const isPartOfUndo = ({ path }: Entry): boolean => path[0]?.endsWith(UNDO_SUFFIX) ?? false;

/** A call's undo reverses all that happened inside it. */
export const isUndone = ({ entries }: Pick<Session, 'entries'>, { key, path }: Entry): boolean =>
  [key, ...path].some((one) => entries.get(one)?.undo === 'done');
