import { AgentError } from '@evenkeel/core';
import { forgetEndingFailure } from '../journal.ts';
import type { Frame } from './frame.ts';
import type { RunStoppedError } from './stop.ts';
import type { Stopped } from './types.ts';

export type Settled<Value> = { value: Value } | { thrown: unknown };

/** Runs the body of a run or a sub-agent. A fatal error that it throws becomes a stop. Never rejects. */
export async function settleBody<Value>(
  frame: Frame,
  body: (frame: Frame) => Value | Promise<Value>,
): Promise<Settled<Value>> {
  const { agent } = frame;
  try {
    await agent.begin();
    if (agent.stop) throw agent.stop;
    const value = await frame.run(() => body(frame));
    frame.throwIfSwallowed();
    return { value };
  } catch (caught) {
    const thrown = frame.failureOf(caught);
    const isFatal = thrown instanceof AgentError && thrown.kind === 'fatal';
    // A sub-agent's other errors go to its parent, which may yet catch them.
    const endsRun = isFatal || !agent.parent;
    if (endsRun && !agent.stop && !agent.run.replayOnly) forgetEndingFailure(agent.run.session, frame.callId, thrown);
    const { session, replayOnly } = agent.run;
    if (!agent.parent && !isFatal && !agent.stop && !replayOnly && session.hadThrown) session.replies.blame();
    if (isFatal && !agent.stop) agent.haltForFatal(thrown);
    return { thrown };
  }
}

export function toStopped({ stopReason: reason, message, resumeAt }: RunStoppedError): Stopped {
  return { status: 'stopped', reason, message, ...(resumeAt !== undefined && { resumeAt }) };
}
