import { assessNewCall } from './assess-new-call.ts';
import { assessOldCall } from './assess-old-call.ts';
import { assessStreak } from './assess-streak.ts';
import type { Assessment, Waste } from './assessment.ts';
import { hashCall } from './call-print.ts';
import type { ObservedCall, PlannedCall, ToolLoopOptions } from './calls.ts';
import { argsOf, printStep } from './print-step.ts';
import type { CallMemory, Step } from './state.ts';
import { type Thresholds, type Tuning, WINDOW } from './tuning.ts';
import type { Finding, LoopKind } from './verdict.ts';
import type { WaitWatch } from './wait-watch.ts';

/** Steps between two nudges that rest on uncertain evidence, so that a long batch is not nagged at each item. */
const NUDGE_GAP = 5;
/** What an uncertain step takes from the proof, so that stray duplicates in a long batch do not add up to a stop. */
const DOUBT = 0.25;

/** Below this suspicion a streak is over, and the next wasted step begins another. */
const FORGOTTEN = 0.5;
/** How far below a nudge second looks leave the suspicion, however many there are. */
const REVISIT_MARGIN = 1;

const WAITING: Assessment = { is: 'waiting' };

export interface Observation {
  step: Step;
  assessment: Assessment;
  finding: Finding | undefined;
}

/** Keeps the score of an agent's tool calls, and turns it into nudges, blocks and stops. */
export class CallWatch {
  readonly #memory: CallMemory;
  readonly #thresholds: Thresholds;
  readonly #tuning: Tuning;
  readonly #waits: WaitWatch;
  /** The remembered steps again, by their tool. */
  readonly #byTool: Map<string, Step[]>;
  /** Calls in flight that the model asked for before it could have read a nudge. */
  #unwarned = 0;

  constructor(memory: CallMemory, thresholds: Thresholds, tuning: Tuning, waits: WaitWatch) {
    this.#memory = memory;
    this.#thresholds = thresholds;
    this.#tuning = tuning;
    this.#waits = waits;
    this.#byTool = Map.groupBy(memory.steps, ({ tool }) => tool);
  }

  /** Refuses a call that has already been made in vain. A refusal is a step, and counts toward the stop. */
  check({ tool, args }: PlannedCall, settings: ToolLoopOptions): Finding | undefined {
    const memory = this.#memory;
    const { block, nudge, stop } = this.#thresholds;
    const { maxIdenticalCalls = Infinity } = settings;
    const blocking = memory.proof + 1 >= block;

    if (blocking || memory.identical.count >= maxIdenticalCalls) {
      const hash = hashCall(tool, argsOf({ tool, args }, settings));
      if (hash === memory.identical.hash && memory.identical.count >= maxIdenticalCalls) {
        memory.identical.count++;
        return this.#identicalCalls(memory.next++, tool, maxIdenticalCalls);
      }
      const twin = memory.steps.findLast(({ call }) => call.hash === hash);
      if (blocking && twin?.wasted && twin.index >= memory.since && !this.#waits.mayHaveChanged(twin)) {
        memory.repeats++;
        memory.proof++;
        return this.#finding(memory.proof >= stop ? 'stop' : 'block', twin.wasted, memory.next++, twin.index);
      }
    }
    this.#unwarned = memory.suspicion < nudge ? this.#unwarned + 1 : 0;
    return undefined;
  }

  observe(observed: ObservedCall, settings: ToolLoopOptions, replayed: boolean): Observation {
    const memory = this.#memory;
    const { tool } = observed;
    const step = printStep(memory.next++, observed, settings);
    const { call } = step;
    const plain = this.#assess(step, observed);
    const excused = this.#waits.assess(step, plain, replayed);
    const assessment = this.#isPatient(plain, step, settings.patience) ? WAITING : excused;

    this.#remember(step);
    memory.identical.count = memory.identical.hash === call.hash ? memory.identical.count + 1 : 1;
    memory.identical.hash = call.hash;

    let finding: Finding | undefined;
    if (assessment.is === 'wasted') finding = this.#charge(step, assessment);
    else if (assessment.is === 'waiting') {
      memory.waitedAt = step.index;
      if (assessment.hasty) finding = this.#waits.advise(step);
    } else if (assessment.is !== 'neutral') this.#credit(step, assessment.is);
    if (finding?.action !== 'stop') {
      finding = this.#identicalCalls(step.index, tool, settings.maxIdenticalCalls ?? Infinity) ?? finding;
    }
    if (this.#unwarned > 0) {
      this.#unwarned--;
      // A failure that ends the run has had its warnings, though each edit since has lowered the suspicion.
      if (finding && !finding.lastWarning) finding.action = 'nudge';
    }
    return { step, assessment, finding };
  }

  #remember(step: Step): void {
    const { steps } = this.#memory;
    if (!this.#byTool.get(step.tool)?.push(step)) this.#byTool.set(step.tool, [step]);
    if (steps.push(step) <= WINDOW) return;
    const { tool } = steps.shift() as Step;
    const sameTool = this.#byTool.get(tool) as Step[];
    sameTool.shift();
    if (sameTool.length === 0) this.#byTool.delete(tool);
  }

  #assess(step: Step, { effect }: ObservedCall): Assessment {
    const sameTool = this.#byTool.get(step.tool) ?? [];
    const sameCall = sameTool.filter(({ call }) => call.hash === step.call.hash);
    const assessment =
      sameCall.length > 0
        ? assessOldCall(step, sameCall, this.#memory, this.#tuning)
        : assessNewCall(step, sameTool, effect === 'write', this.#tuning);
    return assessStreak(step, assessment, this.#memory, this.#thresholds, this.#tuning);
  }

  #isPatient(assessment: Assessment, { tool }: Step, patience = 0): boolean {
    if (patience === 0 || assessment.is === 'neutral' || assessment.is === 'waiting') return false;
    const { polls } = this.#memory;
    let poll = polls.find((one) => one.tool === tool);
    if (!poll) {
      poll = { tool, idle: 0 };
      if (polls.push(poll) > WINDOW) polls.shift();
    }
    poll.idle = assessment.is === 'wasted' ? poll.idle + 1 : 0;
    return assessment.is === 'wasted' && poll.idle <= patience;
  }

  #credit({ index }: Step, progress: 'moved' | 'learned' | 'changed'): void {
    const memory = this.#memory;
    if (progress === 'changed') memory.changedAt = index;
    else memory.learnedAt = index;
    // Some suspicion is kept, since a stuck agent still stumbles on something new now and then.
    const kept = progress === 'moved' ? 0 : this.#tuning.keptOnProgress;
    memory.suspicion = Math.min(memory.suspicion, this.#thresholds.nudge) * kept;
    memory.proof = 0;
    if (memory.suspicion < FORGOTTEN) memory.repeats = 0;
  }

  #charge(step: Step, waste: Waste): Finding | undefined {
    const { kind, weight, certain, sameAs, ending } = waste;
    const memory = this.#memory;
    const { nudge, block, stop } = this.#thresholds;
    const isExcused = kind === 'reworded' && memory.suspicion >= nudge && this.#triesAnotherWay(step);
    step.wasted = kind;
    if (memory.repeats++ === 0) memory.since = step.index;
    if (waste.firstRevisit && memory.suspicion < nudge) {
      memory.suspicion = Math.max(memory.suspicion, Math.min(memory.suspicion + weight, nudge - REVISIT_MARGIN));
      memory.proof = Math.max(memory.proof, Math.min(memory.proof + weight, memory.suspicion));
      return undefined;
    }
    if (isExcused) return undefined;
    memory.suspicion = waste.urgent ? nudge : Math.min(memory.suspicion + weight, nudge);
    memory.proof = certain ? memory.proof + weight : Math.max(memory.proof - DOUBT, 0);

    if (ending) {
      const finding = this.#finding(ending.action, kind, step.index, sameAs);
      return { ...finding, lastWarning: true, evidence: { ...finding.evidence, repeats: ending.rounds } };
    }
    if (memory.suspicion < nudge) return undefined;
    if (!certain && memory.nudgedAt >= 0 && step.index - memory.nudgedAt < NUDGE_GAP) return undefined;
    memory.nudgedAt = step.index;
    const proof = certain ? memory.proof : 0;
    return this.#finding(proof >= stop ? 'stop' : proof >= block ? 'block' : 'nudge', kind, step.index, sameAs);
  }

  /** True for the first rewording after a nudge, or the first whose result is not exactly an old one. It may be the way out. */
  #triesAnotherWay(step: Step): boolean {
    const { steps, since } = this.#memory;
    const isOld = (one: Step): boolean =>
      steps.some(({ index, reply }) => index < one.index && reply.hash === one.reply.hash);
    const hasReworded = steps.some(({ wasted, index }) => wasted === 'reworded' && index >= since);
    return !hasReworded || (!isOld(step) && isOld(steps.at(-2) ?? step));
  }

  #finding(action: Finding['action'], kind: LoopKind, step: number, sameAs: number): Finding {
    const { steps, since, repeats } = this.#memory;
    const tools = new Set(steps.filter((one) => one.wasted && one.index >= since).map(({ tool }) => tool));
    return { action, kind, evidence: { step, since, repeats, tools: [...tools], sameAs } };
  }

  #identicalCalls(step: number, tool: string, limit: number): Finding | undefined {
    const { count } = this.#memory.identical;
    if (count < Math.max(limit, 2)) return undefined;
    const { block, stop } = this.#thresholds;
    const action = count === limit ? 'nudge' : count - limit > stop - block ? 'stop' : 'block';
    return {
      action,
      kind: 'identical_calls',
      evidence: { step, since: step - count + 2, repeats: count - 1, tools: [tool] },
    };
  }
}
