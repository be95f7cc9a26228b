import { explainCause } from '@evenkeel/observe';
import type { Call, Loop } from './account.ts';
import type { Findings } from './findings.ts';

const ACTIONS = ['nudge', 'block', 'stop'];
const DONE = ['warned the model', 'blocked a call', 'stopped the agent'];

export interface Alarm {
  agent: string;
  kind: string;
  action: string;
  /** False in shadow mode, and for another program's log, which no guard watched. */
  isEnforced: boolean;
  tool?: string;
  /** Indexes of the first call that was wasted, and of the one that was judged. */
  first: number;
  last: number;
}

const strength = ({ action }: Alarm): number => Math.max(ACTIONS.indexOf(action), 0);
const verdictOf = (alarm: Alarm): string => `${alarm.isEnforced ? '' : 'would have '}${DONE[strength(alarm)]}`;
const whyOf = ({ kind, tool }: Alarm): string => explainCause({ loop: kind, component: tool }).why;

/** Joins the loop guard's alarms into one loop for each stretch of calls, which is known by its strongest verdict. */
export class Loops {
  readonly #calls: Call[];
  readonly #stretches: (Alarm & { judged: number[] })[] = [];
  readonly #latest = new Map<string, Alarm & { judged: number[] }>();

  constructor(calls: Call[]) {
    this.#calls = calls;
  }

  /** An alarm that begins up to `slack` calls after the agent's last one belongs to the same stretch. */
  add(alarm: Alarm, slack = 0): void {
    const call = this.#calls[alarm.last];
    if (call) call.notes = [...(call.notes ?? []), `${whyOf(alarm)} The loop guard ${verdictOf(alarm)}.`];
    const earlier = this.#latest.get(alarm.agent);
    if (earlier && alarm.first <= earlier.last + slack) {
      Object.assign(earlier, strength(alarm) >= strength(earlier) && alarm, { first: earlier.first, last: alarm.last });
      earlier.judged.push(alarm.last);
      return;
    }
    const stretch = { ...alarm, judged: [alarm.last] };
    this.#stretches.push(stretch);
    this.#latest.set(alarm.agent, stretch);
  }

  finish(findings: Findings): Loop[] {
    return this.#stretches.flatMap((stretch) => {
      const { agent, first, last, isEnforced, action, judged } = stretch;
      const title = `Loop${agent && ` in ${agent}`}: ${verdictOf(stretch)}`;
      const kind = isEnforced && action === 'stop' ? 'failure' : 'loop';
      const [from, to] = [this.#calls[first], this.#calls[last]];
      findings.add({ kind, title, text: whyOf(stretch) }, ...(from && to ? [first, ...judged] : []));
      return from && to ? { agent, label: `Loop: ${verdictOf(stretch)}`, start: from.start, end: to.end } : [];
    });
  }
}
