import { classify, toLogRecord } from '@evenkeel/errors';
import { type Ending, Scope, toStepError, type Usage, withSteps } from '../journal.ts';
import type { Agent } from './agent.ts';
import { Frame } from './frame.ts';
import { runBody } from './handle.ts';
import { encodeRunValue } from './run-value.ts';
import { type Settled, settleBody, toStopped } from './settle-body.ts';
import { causeOf } from './stop.ts';
import type { BaseRunOptions, RunBody, RunResult, Stopped } from './types.ts';
import { undoRun } from './undo-run.ts';
import { wrapUp } from './wrap-up.ts';

/** These wait for a person, and the run is expected to go on. */
const PAUSES = ['waiting', 'in_doubt'];

/** Runs the body, and saves and reports how it ended. */
export async function executeRun<Value>(
  top: Agent,
  options: BaseRunOptions<unknown, Value>,
  body: RunBody<Value>,
): Promise<RunResult<Value>> {
  const { run } = top;
  const { clock, session } = run;
  const startedAt = clock.now();
  if (options.signal) top.follow(options.signal);
  const frame = new Frame(undefined, () => new Scope(session), { agent: top });
  const settled = await settleBody(frame, () => runBody(frame, body));
  await top.finish();
  reportDivergence(top, 'value' in settled && !top.stop);
  const summary = await wrapUp(top, options);
  const usage = await top.closeBudget();

  try {
    if (run.failure) throw run.failure.error;
    const ending = await close(top, settled, usage, options, body);
    const { reason, message, resumeAt } = ending as Partial<Stopped>;
    run.emit({
      type: 'run.finished',
      status: ending.status,
      reason,
      message,
      cause: top.stop && causeOf(top.stop),
      waitingFor: reason === 'waiting' ? [...run.waitingFor] : undefined,
      resumeAt,
      usage,
      durationMs: clock.now() - startedAt,
    });
    const result = { ...ending, ...(summary !== undefined && { summary }), id: session.id, usage };
    return withSteps(result, session.entries.values());
  } catch (thrown) {
    const error = toLogRecord(classify(thrown));
    run.emit({ type: 'run.finished', status: 'failed', error, usage, durationMs: clock.now() - startedAt });
    throw thrown;
  }
}

function reportDivergence({ run }: Agent, bodyReturned: boolean): void {
  const divergence = run.session.progress.noteDivergence(bodyReturned);
  if (!divergence) return;
  const { name: component, ...about } = divergence;
  run.emit({ type: 'replay.diverged', component, ...about });
}

async function close<Value>(
  { run, stop }: Agent,
  settled: Settled<Value>,
  usage: Usage,
  { allOrNothing, codec }: BaseRunOptions<unknown, Value>,
  body: RunBody<Value>,
): Promise<Stopped | { status: 'completed'; value: Value }> {
  const { host, session } = run;
  const undo = (ending: Ending): ReturnType<typeof undoRun> =>
    undoRun(host, session, ending, { body, seen: run.undoers });

  if (stop) {
    const { stopReason: reason, message, resumeAt } = stop;
    const waitingFor = reason === 'waiting' ? [...run.waitingFor] : undefined;
    const ending = { reason, message, cause: causeOf(stop), usage, waitingFor };
    if (allOrNothing && !PAUSES.includes(reason))
      return { status: 'stopped', reason, message, rollback: await undo(ending) };
    const hasSchemas = reason === 'waiting' && run.answerSchemas.size > 0;
    const answerSchemas = hasSchemas ? Object.fromEntries(run.answerSchemas) : undefined;
    await session.close('stopped', { ...ending, answerSchemas }, resumeAt);
    return toStopped(stop);
  }

  let value: string;
  try {
    if ('thrown' in settled) throw settled.thrown;
    value = encodeRunValue(session.id, settled.value, codec);
  } catch (thrown) {
    const ending = { message: toStepError(thrown).message, usage };
    await (allOrNothing ? undo({ ...ending, reason: 'fatal' }) : session.close('failed', ending));
    throw thrown;
  }
  await session.close('completed', { value, usage });
  return { status: 'completed', value: settled.value };
}
