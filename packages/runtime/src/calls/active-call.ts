import {
  type AgentError,
  type CallReport,
  cancellation,
  type EventEnvelope,
  type Listener,
  PermanentError,
} from '@evenkeel/core';
import { type CallReceipt, type CallSpec, JournalCall, toStepError } from '../journal.ts';
import type { ActiveRun } from '../run/active-run.ts';
import type { Agent } from '../run/agent.ts';
import type { Frame } from '../run/frame.ts';
import type { Write } from '../writes/write.ts';

/** A call of any kind that has been given its key, and its place in the run. */
export class ActiveCall extends JournalCall {
  readonly frame: Frame;
  readonly agent: Agent;
  readonly run: ActiveRun;
  /** For the layers inside this call. Undefined when nobody listens. */
  readonly onEvent: Listener<EventEnvelope> | undefined;
  readonly report: CallReport = { failures: [] };
  /** Set for a live call of a tool that changes the world. */
  sender: Write | undefined;
  /** An adapter made it, and knows best what to say about its client. */
  hasAdapter = false;
  /** What the function threw on the attempt before. */
  lastThrown: unknown;
  /** The cancellation that the layers were shown in place of its cause, which is control flow or the store's failure. */
  interruption: AgentError | undefined;

  /** Throws, without taking a key, if the call may not be made. */
  constructor(frame: Frame, spec: Omit<CallSpec, 'agent'>) {
    refuseIfEnded(frame, spec);
    // Before the call takes its key, since a framework's progress may rule out saved ones.
    const tracked = frame.tracker?.();
    super(frame.scope, Object.assign(spec, { agent: frame.agent.path }));
    tracked?.made(this, frame.scope.isRetry);
    this.frame = frame;
    this.agent = frame.agent;
    this.run = frame.agent.run;
    this.onEvent = this.run.listener && this.run.eventsOf(this.where);
  }

  get where(): { agent: string | undefined; callId: string; component: string } {
    return { agent: this.agent.path, callId: this.key, component: this.spec.name };
  }

  protected override receipt(): CallReceipt | undefined {
    const { usage, servedBy, failures } = this.report;
    if (!usage && !servedBy) return undefined;
    const { tokens, usd, usdUnknown } = (usage ?? {}) as CallReceipt;
    const fallback = servedBy === undefined ? undefined : { servedBy, error: toStepError(failures[0]?.error) };
    return { tokens, usd, usdUnknown, fallback };
  }
}

function refuseIfEnded(frame: Frame, { kind, name }: CallSpec): void {
  const { stop, stoppedBy, hasEnded } = frame.agent;
  if (stop) {
    frame.mark('cut', stoppedBy);
    throw stop;
  }
  // A write that is still under way is waited for, with the calls that it makes.
  if (hasEnded && !frame.insideWrite) {
    throw new PermanentError(
      `The ${kind} ${JSON.stringify(name)} was called after its run had ended. A run or sub-agent lasts until its body settles: await every call in it.`,
      { reason: 'bug' },
    );
  }
  if (frame.signal.aborted) throw cancellation(frame.signal);
}
