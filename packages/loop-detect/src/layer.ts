import {
  type Call,
  checkValue,
  is,
  isStream,
  type Layer,
  type Next,
  type Outcome,
  type Site,
  type StateKey,
  type Step,
} from '@evenkeel/core';
import { AgentGuard, type GuardedAgent, type JudgeRunner, type LoopSettings, settingsOf } from './agent-guard.ts';
import type { ObservedCall, ToolLoopOptions } from './calls.ts';
import type { LoopDetector } from './detector.ts';
import { CHECKS, TOOL_CHECKS } from './options.ts';
import type { LoopVerdict } from './verdict.ts';

export type { JudgeRunner, LoopSettings };

/** What the loop guard cannot see for itself. */
export type LoopSighting = { state: unknown } | { text: string } | Omit<ObservedCall, 'settings'>;

export interface LoopGuardLayer extends Layer {
  /** The step for `run.checkLoop`. It resolves to a nudge, if there is one. */
  stepFor(sighting: LoopSighting): Step;
}

type GuardKey = StateKey<AgentGuard | undefined>;

const loop = is.settings({ ...CHECKS, patience: TOOL_CHECKS.patience });
const isSighting = is.check(
  '{ state }, { text } or { tool, args, result, ok }',
  (given) => is.object.accepts(given) && ['state', 'text', 'tool'].some((field) => field in (given as object)),
);

/** Nudges, blocks or stops an agent that learns nothing. A run can turn it on, so a tool is always bound. */
export function loopGuardLayer(runJudge: JudgeRunner): LoopGuardLayer {
  const key: GuardKey = {
    per: 'agent',
    create(agent: GuardedAgent): AgentGuard | undefined {
      const settings = settingsOf(agent);
      return settings ? new AgentGuard(settings, agent.keel.clock, runJudge) : undefined;
    },
  };
  return {
    name: 'loop guard',
    options: {
      keel: { loop },
      run: { loop },
      agent: { loop },
      tool: { loop: is.settings(TOOL_CHECKS) },
      model: { loop: is.settings({ text: is.required(is.fn) }) },
    },
    bind: (site) => (site.kind === 'tool' ? toolStep(site, key) : modelStep(site, key)),
    stepFor: (sighting) => sightingStep(sighting, key),
  };
}

function toolStep(
  { name: tool, options }: Site<{ effect?: ObservedCall['effect']; loop?: ToolLoopOptions | false }>,
  key: GuardKey,
): Step {
  const { effect } = options;
  const plan = (call: Call, guard: AgentGuard): ObservedCall => ({
    tool,
    args: call.input,
    effect,
    settings: guard.settingsFor(tool, options.loop),
  });

  const step: Step = (call, next) => {
    const guard = call.state(key);
    return guard ? watch(call, next, guard) : next(call);
  };

  const watch = async (call: Call, next: Next, guard: AgentGuard): Promise<Outcome> => {
    const planned = plan(call, guard);
    // A write whose intent is saved was judged when the model first asked for it.
    if (call.effect.happened === 'no') {
      const verdict = guard.judge(call, (detector) => detector.check(planned));
      // A refused write is saved, or the fresh history of a resume would let it through.
      if (verdict.action === 'stop' && effect === 'read') call.stop('loop', verdict.message);
      if (verdict.action === 'stop' || verdict.action === 'block') {
        call.report.final = true;
        return blocked(tool, verdict.message);
      }
    }
    const outcome = (await next(call)) as Outcome;
    const observed = toObserved(planned, outcome);
    // What a stream holds is not known yet.
    if (isStream(observed.result)) return outcome;
    const verdict = guard.observe(call, observed);
    const { action, message } = verdict instanceof Promise ? await verdict : verdict;
    if (action === 'stop' && outcome.status === 'failed' && call.effect.happened === 'no') call.stop('loop', message);
    return message ? { ...outcome, suggestion: [outcome.suggestion, message].filter(Boolean).join(' ') } : outcome;
  };

  step.saved = (call, result): void => {
    const guard = call.state(key);
    const stopMessage = guard?.stoppers.get(call.id);
    if (stopMessage !== undefined) call.stop('loop', stopMessage);
    if (!guard || !call.replayed) return;
    const [planned, outcome] = [plan(call, guard), result as Outcome];
    const wasBlocked = call.report.final && outcome.status === 'failed' && outcome.errors[0]?.reason === 'blocked';
    guard.judge(call, (detector) =>
      wasBlocked ? detector.check(planned) : detector.observe(toObserved(planned, outcome)),
    );
  };
  return step;
}

function modelStep(
  { options: { loop } }: Site<{ loop?: { text(reply: unknown): string | null | undefined } | false }>,
  key: GuardKey,
): Step | undefined {
  if (!loop) return undefined;
  const step: Step = (call, next) => next(call);
  // A reply has been paid for, so it is saved before it is judged.
  step.saved = (call, reply): void => {
    const text = !isStream(reply) && loop.text(reply);
    if (text) call.state(key)?.judge(call, (detector) => detector.observeText(text));
  };
  return step;
}

function sightingStep(sighting: LoopSighting, key: GuardKey): Step {
  checkValue('run.checkLoop', 'sighting', sighting, isSighting);
  const show = (detector: LoopDetector): LoopVerdict => {
    if ('tool' in sighting) return detector.observe(sighting);
    return 'text' in sighting ? detector.observeText(sighting.text) : detector.observeState(sighting.state);
  };
  const step: Step = async (call) => {
    const verdict = call.state(key)?.judge(call, show);
    return verdict?.action === 'stop' ? call.stop('loop', verdict.message) : verdict?.message;
  };
  step.saved = (call): void => {
    if (call.replayed) call.state(key)?.judge(call, show);
  };
  return step;
}

/** A tool's outcome as the detector should see it. */
function toObserved({ tool, args, effect, settings }: ObservedCall, outcome: Outcome): ObservedCall {
  if (outcome.status !== 'failed') return { tool, args, effect, settings, ok: true, result: outcome.data };
  const [{ kind, reason, message }] = outcome.errors as [(typeof outcome.errors)[number]];
  // A 429, a timeout and then an open breaker all teach the model the same thing.
  const result = kind === 'transient' ? 'The tool is unavailable.' : message;
  return { tool, args, effect, settings, ok: false, reason, result };
}

function blocked(component: string, suggestion: string): Outcome {
  const message = 'The call was not run, because it repeats work that brought nothing new.';
  return { status: 'failed', errors: [{ component, kind: 'permanent', reason: 'blocked', message }], suggestion };
}
