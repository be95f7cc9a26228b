import { CheckpointError } from '@evenkeel/checkpoint';
import type { Options } from '@evenkeel/core';
import { classify } from '@evenkeel/errors';
import { type BaseRun, HeldTurn, type TurnStore, toRunInfo } from '@evenkeel/runtime';
import { LiveTurn } from './live-turn.ts';
import { ATTEMPT_NOTE, type Attempt, toAttempt } from './saved-turn.ts';
import { turnApprovers } from './turn-approver.ts';
import { runIdOf, threadOf } from './turn-ids.ts';
import type { TurnOptions } from './turn-options.ts';

const DEFAULT_MAX_RESTARTS = 2;

/** Gives a reply, piece by piece, from its start. It runs again on each resume. A piece is plain JSON. */
export type Produce<Input = unknown, Piece = unknown> = (
  attempt: Attempt<Input>,
  run: BaseRun,
  write: (piece: Piece) => void,
) => Promise<void>;

export interface TurnRun {
  turns: TurnStore;
  options: TurnOptions;
  produce: Produce;
  /** Aborts when the client has gone. */
  gone: AbortSignal;
  report(error: unknown): void;
  /** Called once the attempt is saved, and before its reply. */
  onBegin?(): Promise<void>;
}

export const isBusy = (error: unknown): boolean => error instanceof CheckpointError && error.code === 'busy';

/** Starts or resumes a turn's run, and resolves once it has begun. Undefined if another request got there first. */
export async function runTurn(attempt: Attempt, given: TurnRun): Promise<LiveTurn | undefined> {
  const { turns, options, gone, report } = given;
  const { user, chat, message } = attempt;
  const id = runIdOf(attempt);
  const live = new LiveTurn(attempt);
  const begun = Promise.withResolvers<LiveTurn | undefined>();
  let hasBegun = false;

  const own: Options | undefined =
    typeof options.run === 'function' ? await options.run({ user, chat, message }) : options.run;
  const signal = options.onDisconnect === 'cancel' ? gone : undefined;

  const body = async (run: BaseRun): Promise<void> => {
    const held = new HeldTurn();
    await live.begin(held, toAttempt(held.getNote(ATTEMPT_NOTE), id));
    await given.onBegin?.();
    hasBegun = true;
    begun.resolve(live);
    try {
      await produceWhole(live, held, run, given);
      live.settle();
    } catch (error) {
      // The user, and the model on the next turn, must see a write that went through after a stop.
      await held.lastWrites();
      live.settle(classify(error).reason);
      throw error;
    }
  };

  const finish = async (): Promise<void> => {
    try {
      const result = await turns.run({ ...own, id, thread: threadOf(attempt), signal }, body);
      if (result.replayed) return begun.resolve(undefined);
      const reason = result.status === 'stopped' ? result.reason : result.status;
      if (result.status === 'stopped' && reason !== 'waiting' && reason !== 'cancelled')
        report(new Error(`Run ${JSON.stringify(id)} stopped (${reason}): ${result.message}`));
      const parked = reason === 'waiting' ? await turns.store.getRun(id) : undefined;
      live.end({ reason, waitingFor: parked && toRunInfo(parked).waitingFor });
      // A budget that is spent stops a run before its body.
      begun.resolve(live);
    } catch (error) {
      if (!hasBegun) return isBusy(error) ? begun.resolve(undefined) : begun.reject(error);
      report(error);
      live.end({ reason: 'failed' });
    }
  };

  const finished = finish();
  try {
    options.waitUntil?.(finished);
  } catch (error) {
    // The run is under way, and the open response may well be enough to keep it alive.
    report(error);
  }
  return begun.promise;
}

/** Starts the reply again each time that a model's stream is cut. */
async function produceWhole(live: LiveTurn, held: HeldTurn, first: BaseRun, given: TurnRun): Promise<void> {
  const { maxRestarts = DEFAULT_MAX_RESTARTS, mayApprove = () => true } = given.options;
  const { user, chat } = live.attempt;
  let waitingFor: string | undefined;
  held.onWait((why) => {
    if (why !== waitingFor) live.add({ wait: why ?? null });
    waitingFor = why;
  });
  const nextApprover = turnApprovers(live, held, (call) => mayApprove({ user, chat, ...call }));
  const pass = (run: BaseRun): Promise<void> => {
    held.setApprover(nextApprover(), live.attempt.since);
    return given.produce(live.attempt, run, (piece) => {
      // Nothing else ends a reply whose model and tools are not guarded.
      if (live.life.isOver) throw new DOMException('The reply has been stopped.', 'AbortError');
      live.add({ piece });
    });
  };

  for (let [restarts, reply] = [0, pass(first)]; ; restarts++) {
    try {
      return await reply;
    } catch (error) {
      if (restarts >= maxRestarts || !held.isCut) throw error;
      live.add({ again: true });
      reply = held.runAgain(pass, error);
    }
  }
}
