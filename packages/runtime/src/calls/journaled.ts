import { CheckpointError } from '@evenkeel/checkpoint';
import { isStream, type StreamEnd, tapStream } from '@evenkeel/core';
import { classify } from '@evenkeel/errors';
import { type CallResult, runCall, type SavePolicy } from '../journal.ts';
import { RunStoppedError } from '../run/stop.ts';
import type { ActiveCall } from './active-call.ts';
import { type CallEnding, type Reportable, reportCall } from './call-events.ts';

export type Handling<Meta> = Reportable<Meta> & Partial<Pick<SavePolicy<Meta>, 'savesFailure' | 'onUnstorable'>>;

/** Resolves to a call's saved result, or does the work and saves it. Sends the call's own events. */
export function journaled<Meta>(
  call: ActiveCall,
  work: () => Promise<CallResult<Meta>>,
  handling: Handling<Meta> = {},
): Promise<CallResult<Meta>> {
  const { run, sender } = call;
  const policy = {
    onUnstorable: handling.onUnstorable,
    isOwnFailure: (thrown: unknown) => isFailure(call, thrown),
    savesFailure: (thrown: unknown) => isFailure(call, thrown) && (handling.savesFailure?.(thrown) ?? true),
  };
  const ending = reportCall(call, handling);
  if (call.replays) return runCall(call, work, policy);
  if (run.replayOnly) throw new RunStoppedError('cancelled', 'The run is being rolled back.');

  const done = sender ? sender.enclose(() => runCall(call, work, policy)) : runCall(call, work, policy);
  const ended: Promise<CallResult<Meta>> = done.then(
    (result) => {
      flight.leave();
      return returned(call, result, ending);
    },
    (thrown: unknown) => {
      flight.leave();
      // A framework goes on from its interrupt by making the same call again.
      if (run.passing.has(thrown)) call.frame.scope.giveBack(call.key);
      threw(call, thrown, ending);
      throw thrown;
    },
  );
  const flight = run.inFlight.track({ ended, call, isWrite: sender !== undefined });
  return ended;
}

function returned<Meta>(
  call: ActiveCall,
  result: CallResult<Meta>,
  ending: CallEnding<Meta> | undefined,
): CallResult<Meta> {
  if (!isStream(result.value)) {
    ending?.returned(result);
    return result;
  }
  const { streams, beingRead } = call.run.inFlight;
  const { promise: ended, resolve } = Promise.withResolvers<void>();
  streams.add(ended);
  const onEnd = (end: StreamEnd): void => {
    streams.delete(ended);
    resolve();
    if (end.how === 'failed') threw(call, end.error, ending);
    else ending?.returned(result);
  };
  return { ...result, value: tapStream(result.value, { onChunk: () => void beingRead.add(ended), onEnd }) };
}

function threw<Meta>({ agent, frame }: ActiveCall, thrown: unknown, ending: CallEnding<Meta> | undefined): void {
  if (agent.stop) frame.mark('cut', agent.stoppedBy);
  ending?.threw(thrown);
}

/** False for what only interrupted the call, which a resume must run again. */
function isFailure({ agent, run }: ActiveCall, thrown: unknown): boolean {
  if (agent.stop || agent.hasEnded || run.passing.has(thrown) || thrown instanceof CheckpointError) return false;
  return classify(thrown).kind !== 'cancelled';
}
