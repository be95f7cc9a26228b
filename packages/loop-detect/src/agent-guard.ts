import { type AgentScope, type Call, type Clock, merged } from '@evenkeel/core';
import type { ObservedCall, ToolLoopOptions } from './calls.ts';
import { createTunedDetector, type LoopDetector } from './detector.ts';
import type { LoopOptions } from './options.ts';
import { TUNING } from './tuning.ts';
import { CONTINUE, type LoopVerdict } from './verdict.ts';

/** `patience` is the default for every tool. */
export type LoopSettings = Omit<LoopOptions, 'state' | 'clock' | 'onEvent'> & Pick<ToolLoopOptions, 'patience'>;

type Judge<Question, Answer> = (question: Question, context: { signal: AbortSignal }) => Answer | Promise<Answer>;

/** Makes a judge run beside the call that it reviews, as the budget layer's `chargeJudge` does. */
export type JudgeRunner = <Question, Answer>(
  judge: Judge<Question, Answer>,
) => (question: Question, call: Call) => Promise<Answer>;

export type GuardedAgent = AgentScope<{ loop?: LoopSettings | false; goal?: string }>;

/** An agent's own settings, over those that it inherits. */
export function settingsOf({ parent, keel, options }: GuardedAgent): LoopSettings | false {
  const inherited = parent ? settingsOf(parent) : keel.options.loop;
  return (options.loop ?? inherited) !== false && merged<LoopSettings>(inherited, options.loop, { goal: options.goal });
}

/** One agent's loop detector. A `stop` verdict stops that agent. */
export class AgentGuard {
  /** The message of each `stop` verdict, by the id of its call. */
  readonly stoppers: Map<string, string> = new Map();
  readonly #settings: LoopSettings;
  readonly #detector: LoopDetector;
  /** The call that is being judged. */
  #call!: Call;

  constructor(settings: LoopSettings, clock: Clock, runJudge: JudgeRunner) {
    const { patience: _patience, embed, reflect, ...options } = settings;
    const beside = <Question, Answer>(judge: Judge<Question, Answer>): Judge<Question, Answer> => {
      const ask = runJudge(judge);
      return (question, { signal }) => ask(question, this.#call.with({ signal }));
    };
    this.#settings = settings;
    this.#detector = createTunedDetector(
      {
        ...options,
        embed: embed && beside(embed),
        reflect: reflect && beside(reflect),
        clock,
        // A replayed call's verdict was reported at the time. An alarm names a component only if it is about a tool.
        onEvent: (event) => this.#call.replayed || this.#call.onEvent?.({ component: undefined, ...event }),
      },
      TUNING,
      () => this.#call.replayed,
    );
  }

  /** A tool's settings for this agent. */
  settingsFor(tool: string, own: ToolLoopOptions | false | undefined): ToolLoopOptions | undefined {
    const { patience, tools } = this.#settings;
    if (own === false) return { ignore: true };
    return own || patience !== undefined ? { patience, ...tools?.[tool], ...own } : undefined;
  }

  /** Asks the detector about a call. A replayed one only rebuilds the history. */
  judge(call: Call, ask: (detector: LoopDetector) => LoopVerdict): LoopVerdict {
    this.#call = call;
    const verdict = ask(this.#detector);
    return call.replayed ? CONTINUE : this.#enforce(call, verdict);
  }

  /** Shows the detector a tool call's outcome, and then asks the judges, if there are any. */
  observe(call: Call, observed: ObservedCall): LoopVerdict | Promise<LoopVerdict> {
    const verdict = this.judge(call, (detector) => detector.observe(observed));
    const { embed, reflect } = this.#settings;
    if (verdict.action !== 'continue' || !(embed || reflect)) return verdict;
    return this.#detector.review({ signal: call.signal }).then((reviewed) => this.#enforce(call, reviewed));
  }

  #enforce(call: Call, verdict: LoopVerdict): LoopVerdict {
    if (verdict.action !== 'stop') return verdict;
    this.stoppers.set(call.id, verdict.message);
    call.halt('loop', verdict.message, { loop: verdict.kind });
    return verdict;
  }
}
