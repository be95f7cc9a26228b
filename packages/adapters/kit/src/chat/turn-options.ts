import { type Check, is, type Options } from '@evenkeel/core';
import type { ChatLines } from './notices.ts';
import type { ChatKey, TurnKey } from './turn-ids.ts';

/** The options that every kind of chat route takes. */
export interface TurnOptions<RunOptions = Options> {
  /** `'cancel'` stops the run when the client that started it goes away. Default: `'continue'`, so that it can come back. */
  onDisconnect?: 'continue' | 'cancel';
  /** Gets a promise for the end of each run, for a host that freezes after the response. Default: none. */
  waitUntil?: (finished: Promise<void>) => unknown;
  /** The options of each turn's run, such as `budget` and `tenant`. Default: the keel's. */
  run?: RunOptions | ((turn: TurnKey) => RunOptions | Promise<RunOptions>);
  /** Whether the chat's user may approve this call. If not, it waits for `keel.runs.answer`. Default: always. */
  mayApprove?: (call: ChatKey & { tool: string; input: unknown }) => boolean | Promise<boolean>;
  /** How often a reply may start again after its model's stream was cut. Default: 2. */
  maxRestarts?: number;
  /** Your own wording of the lines that users see. Default: English. */
  lines?: ChatLines;
  /** Gets each error that the client is not told the cause of. Default: logs it, without secrets, with `console.error`. */
  onError?: (error: unknown) => void;
}

export const TURN_CHECKS: Record<keyof TurnOptions, Check> = {
  onDisconnect: is.oneOf('continue', 'cancel'),
  waitUntil: is.fn,
  run: is.either(is.object, is.fn),
  mayApprove: is.fn,
  maxRestarts: is.integer(0),
  lines: is.object,
  onError: is.fn,
};
