import { explainCause } from '@evenkeel/observe';
import type { Failure } from '../input/trace-event.ts';
import type { Call, Moment } from './account.ts';
import { CallStory } from './call-story.ts';
import type { Findings } from './findings.ts';
import { Loops } from './loops.ts';
import { toShown } from './shown.ts';
import type { ShownEvent } from './sort-runs.ts';

/** A failure that no call inside passed on. */
interface Fault {
  call: number;
  errors: Failure[];
  /** Why a run or a sub-agent would stop for it, where its errors do not say. */
  stop?: string;
}

/** Whether `outer`, which a step or a run ended with, is the error of a call inside it that was thrown on or wrapped. */
function passesOn(outer: Pick<Failure, 'message' | 'causes'>, inner: Failure): boolean {
  const said = [outer, ...(outer.causes ?? [])].map(({ message }) => message);
  return inner.message !== '' && said.some((message) => message?.includes(inner.message));
}

/** A run's calls, and which of them is to blame for what. */
export class CallBook {
  readonly calls: Call[] = [];
  readonly loops: Loops = new Loops(this.calls);
  readonly #findings: Findings;
  /** The latest call with each id, and how many have had that id. */
  readonly #stories = new Map<string | undefined, CallStory>();
  readonly #times = new Map<string, number>();
  readonly #underWay = new Set<CallStory>();
  /** The calls that the loop guard refused. */
  readonly #refused = new Set<number>();
  /** Those of this life, by the index of each call around them. The run itself is undefined. */
  readonly #faults = new Map<number | undefined, Fault[]>();
  /** Each agent's tool calls in this life, as its loop guard counts them. */
  readonly #toolCalls = new Map<string, number[]>();

  constructor(findings: Findings) {
    this.#findings = findings;
  }

  indexOf(callId: string | undefined): number | undefined {
    return this.#stories.get(callId)?.index;
  }

  /** The innermost call that is under way, or else the last that began. */
  get latest(): number | undefined {
    return [...this.#underWay].at(-1)?.index ?? (this.calls.length > 0 ? this.calls.length - 1 : undefined);
  }

  start(event: ShownEvent, now: Moment, life: number | undefined): Call {
    const { callId = String(this.calls.length), component = '(unnamed)', kind = 'step', agent = '', input } = event;
    const earlier = this.#stories.get(callId);
    const times = (this.#times.get(callId) ?? 0) + 1;
    const call: Call = {
      key: times > 1 ? `${callId}~${times}` : callId,
      name: component,
      kind,
      agent,
      status: 'running',
      start: now,
      end: now,
      life,
      parent: event.parentCallId === undefined ? undefined : this.indexOf(event.parentCallId),
      // A wait or a sub-agent is only entered again.
      again: kind === 'wait' || kind === 'agent' ? undefined : earlier?.index,
      at: event.at || undefined,
      model: event.model,
      input,
    };
    const story = new CallStory(call, this.calls.push(call) - 1, this.#findings);
    this.#times.set(callId, times);
    this.#stories.set(callId, story);
    this.#underWay.add(story);
    this.#countToolCall(story);
    return call;
  }

  replay(event: ShownEvent, now: Moment, life: number | undefined): void {
    const known = this.#stories.get(event.callId);
    const call = known?.call ?? this.start({ ...event, at: 0 }, now, life);
    call.replays = (call.replays ?? 0) + 1;
    // A process may die between saving a result and reporting it.
    if (!known || call.status === 'cut_off') call.status = known ? 'ok' : 'replayed';
    if (known) this.#countToolCall(known);
    else this.#underWay.delete(this.#stories.get(call.key) as CallStory);
  }

  /** Takes an event that is about a call. Returns the call if this ended it. */
  add(event: ShownEvent, now: Moment): Call | undefined {
    const story = this.#stories.get(event.callId);
    if (event.type === 'loop.detected') this.#addAlarm(event, story);
    if (event.type === 'undo.finished') this.#addUndo(event, story);
    story?.add(event, now);
    if (event.type !== 'call.finished' || !story || !this.#underWay.delete(story)) return undefined;
    this.#judge(story, event.reason);
    return story.call;
  }

  /** The failure in this life that the run's ending goes back to, if there is one. */
  blame(reason: string | undefined, error: Pick<Failure, 'message' | 'causes'>, within?: number): number | undefined {
    const matches = ({ stop, errors }: Fault): boolean =>
      stop === undefined ? errors.some((one) => passesOn(error, one)) : stop === reason;
    return this.#faults.get(within)?.findLast(matches)?.call;
  }

  endLife(now: Moment, status: 'running' | 'cut_off'): void {
    for (const story of this.#underWay) story.leave(now, status);
    for (const state of [this.#underWay, this.#faults, this.#toolCalls]) state.clear();
  }

  #countToolCall({ call: { kind, agent }, index }: CallStory): void {
    if (kind !== 'tool') return;
    const indexes = this.#toolCalls.get(agent) ?? [];
    indexes.push(index);
    this.#toolCalls.set(agent, indexes);
  }

  #addFault(fault: Fault): void {
    for (let around = this.calls[fault.call]?.parent; ; around = this.calls[around]?.parent) {
      const faults = this.#faults.get(around) ?? [];
      faults.push(fault);
      this.#faults.set(around, faults);
      if (around === undefined) return;
    }
  }

  #addAlarm(event: ShownEvent, story: CallStory | undefined): void {
    const { agent = '', kind = 'repeat', action = 'nudge', evidence, shadow, component: tool } = event;
    const last = story?.index ?? this.calls.length - 1;
    const wasted = evidence ? evidence.step - evidence.since + 1 : 1;
    const first = this.#toolCalls.get(agent)?.slice(-Math.max(wasted, 1))[0] ?? last;
    this.loops.add({ agent, kind, action, tool, isEnforced: !shadow, first: Math.min(first, last), last });
    if (shadow || action === 'nudge') return;
    if (story && !story.call.attempts) this.#refused.add(last);
    if (action === 'stop' && last >= 0) this.#addFault({ call: last, errors: [], stop: 'loop' });
  }

  #addUndo({ error, component }: ShownEvent, story: CallStory | undefined): void {
    if (story) story.call.undo = error ? 'failed' : 'done';
    if (!error) return;
    const text = toShown(error.message);
    if (story) story.call.notes = [...(story.call.notes ?? []), `Its undo failed: ${text}`];
    this.#findings.add({ kind: 'failure', title: `${component}: undo failed`, text }, story?.index);
  }

  #judge({ call, index, errors }: CallStory, stopReason: string | undefined): void {
    const { name, status, errors: [trouble] = [] } = call;
    const fail = (what: string, text: string | undefined, stop?: string): void => {
      this.#findings.add({ kind: 'failure', title: `${name}: ${what}`, text }, index);
      this.#addFault({ call: index, errors, stop });
    };
    const isRefused = this.#refused.has(index) || (call.kind === 'tool' && errors[0]?.reason === 'blocked');

    if (status === 'in_doubt') fail('in doubt', trouble?.message, 'in_doubt');
    else if (isRefused && (status === 'failed' || status === 'stopped')) {
      call.status = 'blocked';
      // The loop has a finding of its own.
      if (!this.#refused.has(index))
        this.#findings.add({ kind: 'warning', title: `${name}: blocked`, text: trouble?.message }, index);
    } else if (status === 'degraded' || status === 'partial') {
      const text = [call.servedBy && `Answered by ${call.servedBy}.`, trouble?.message].filter(Boolean).join(' ');
      this.#findings.add(
        { kind: 'degraded', title: `${name}: ${status}${trouble ? `, ${trouble.name}` : ''}`, text },
        index,
      );
    } else if (status === 'failed') {
      call.failedBy = errors[0] && this.blame(undefined, errors[0], index);
      if (call.failedBy === undefined) fail(trouble?.name ?? 'failed', trouble?.message);
    } else if (stopReason !== undefined) {
      // A sub-agent that was stopped, while its parent went on.
      const isBudget = ({ errors: [first] }: Fault): boolean => stopReason === 'budget' && first?.reason === 'budget';
      call.status = 'failed';
      call.failedBy = this.#faults.get(index)?.findLast((fault) => fault.stop === stopReason || isBudget(fault))?.call;
      const what = stopReason === 'loop' ? 'stopped in a loop' : explainCause({ budgetId: name }).name;
      if (call.failedBy === undefined) fail(what, undefined, stopReason);
    }
  }
}
