import { checkOptions, checkValue, computedProperty, is } from '@evenkeel/core';
import { ActiveCall } from '../calls/active-call.ts';
import { journaled } from '../calls/journaled.ts';
import { LayerCall } from '../calls/layer-call.ts';
import { type CallResult, STEP_OPTIONS } from '../journal.ts';
import { answerOrPark } from './answers.ts';
import { codeMark, noteCallSite } from './code-mark.ts';
import { Frame } from './frame.ts';
import { frameworkResults } from './framework-results.ts';
import { untilOverdue } from './grace.ts';
import { quietOnStop } from './quiet-on-stop.ts';
import { runSubAgent } from './sub-agent.ts';
import type { RunBody, RunHandle, RunStepOptions, WaitOptions } from './types.ts';
import { toUndoer } from './undoer.ts';

const STEP_CHECKS = { ...STEP_OPTIONS, undo: is.fn };
const addSignal = computedProperty('signal');

/** The `run` that the user's code is given in `home`. */
export function handleFor(home: Frame): RunHandle {
  const { run } = home.agent;
  // The body's `run` also works inside its steps, tools and sub-agents, and its calls then belong to them.
  const here = (): Frame => {
    const current = Frame.current();
    return current?.agent.run === run ? current : home;
  };
  const inFrame = <Value>(make: (frame: Frame) => Promise<Value>): Promise<Value> => quietOnStop(make(here()), here());
  const handle: Omit<RunHandle, 'signal'> = {
    id: run.session.id,
    input: run.input,
    step: (name, fn, options = {}) => inFrame((frame) => runStep(frame, name, fn, options, handle.step)),
    waitFor: (name, options = {}) => inFrame((frame) => waitFor(frame, name, options)) as Promise<never>,
    checkLoop: (sighting) => inFrame((frame) => showLoopGuard(frame, sighting)),
    budget: () => home.agent.budget.status(),

    agent: (name, options, fn) =>
      inFrame(async (outer) => {
        checkValue('run.agent', 'name', name, is.text);
        run.host.checks.agent('run.agent', options);
        checkValue('run.agent', 'fn', fn, is.fn);
        const code = codeMark(fn, outer, noteCallSite({}, handle.agent));
        return runSubAgent(outer, { name, code }, options, (frame) => runBody(frame, fn));
      }),

    bind<Args extends unknown[], Result>(fn: (...args: Args) => Result): (...args: Args) => Result {
      const frame = here();
      return (...args) => frame.run(() => fn(...args));
    },
  };
  return addSignal(handle, () => here().watch(home.agent.stopSignal));
}

/** Calls the body of a run, a step or a sub-agent with its `run`. */
export function runBody<Value>(frame: Frame, body: RunBody<Value>): Value | Promise<Value> {
  frame.body = body;
  return body(handleFor(frame));
}

async function runStep<Value>(
  frame: Frame,
  name: string,
  fn: RunBody<Value>,
  options: RunStepOptions<Value>,
  method: RunHandle['step'],
): Promise<Value> {
  checkValue('run.step', 'name', name, is.text);
  checkValue('run.step', 'fn', fn, is.fn);
  checkOptions('run.step', options, STEP_CHECKS);
  const { key, codec = frameworkResults, undo, saveFailure } = options;
  const site = {};
  const call = new ActiveCall(frame, {
    kind: 'step',
    name,
    key,
    codec,
    undoable: !!undo,
    code: codeMark(fn, frame, site),
  });
  // Taking a stack costs as much as a replay, which compares the place only of a step with writes inside.
  if (!call.replays || call.session.bodies.hasWrites(call.key)) noteCallSite(site, method);
  if (undo) call.run.undoers.set(call.key, toUndoer(call.run.host, { undo, codec }));
  return (await journaled(call, () => runStepBody(call, fn), { savesFailure: saveFailure })).value as Value;
}

async function runStepBody(call: ActiveCall, fn: RunBody): Promise<CallResult> {
  const inner = new Frame(call.frame, () => call.enter(), { callId: call.key });
  return {
    value: await untilOverdue(
      inner.runWhole(() => runBody(inner, fn)),
      call.agent,
    ),
  };
}

async function waitFor(frame: Frame, name: string, options: WaitOptions): Promise<unknown> {
  checkValue('run.waitFor', 'name', name, is.text);
  checkOptions('run.waitFor', options, { schema: is.schema });
  const call = new ActiveCall(frame, { kind: 'wait', name });
  return (await journaled(call, () => answerOrPark(call, options.schema))).value;
}

async function showLoopGuard(frame: Frame, sighting: object): Promise<string | undefined> {
  const step = frame.agent.keel.parts.loopGuard.stepFor(sighting);
  const call = LayerCall.of(new ActiveCall(frame, { kind: 'check', name: 'loop' }), [step]);
  const { value } = await journaled(call.active, async () => ({ value: await step(call, async () => {}) }));
  return call.saved(value as string | undefined);
}
