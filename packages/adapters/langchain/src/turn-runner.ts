import { hash } from 'node:crypto';
import { canonical } from '@evenkeel/core';
import type { RunnableConfig } from '@langchain/core/runnables';
import { isCommand, isGraphDrained, RunControl } from '@langchain/langgraph';
import type { Run } from 'evenkeel';
import { FrameworkProgress, joinThread } from 'evenkeel/adapter';
import { codec } from './codec.ts';
import { withStopRule } from './stops.ts';
import { currentTask, idOf, stepOf, type Thread } from './thread.ts';
import {
  askedIn,
  hasBegun,
  newTurn,
  type Pause,
  type Place,
  type Progress,
  pickUp,
  resumption,
  type Turn,
} from './turn.ts';

export interface TurnSpec<Result> {
  run: Run;
  thread: Thread;
  /** It is from `createAgent`, and so ends by itself after a stop, with a message that says why. */
  isAgent: boolean;
  input: unknown;
  invoke(input: unknown, config: RunnableConfig): Promise<Result>;
}

/** Takes one turn from wherever it stands to its end, or to the run's stop. */
export class TurnRunner<Result> {
  readonly #spec: TurnSpec<Result>;
  readonly #progress: Progress;
  readonly #control = new RunControl();
  #turn!: Turn;
  #areCutsSaved = Promise.resolve(true);

  constructor(spec: TurnSpec<Result>) {
    this.#spec = spec;
    this.#progress = new FrameworkProgress({
      here: () => ({ ...currentTask(), pauses: this.#turn.pauses.length }),
      onCut: (place) => this.#noteCut(place),
    });
  }

  async run(): Promise<Result> {
    const { run, thread } = this.#spec;
    joinThread(thread.id);
    const start = await run.step(`${thread.id}:start`, () => thread.givenId ?? thread.latestId());
    const saved = thread.showsTasks ? this.#progress.load() : undefined;
    this.#turn = await (saved ? pickUp(thread, this.#progress, saved) : newTurn(thread, this.#progress, start));
    const { isOvertaken, before, end } = this.#turn;
    try {
      return await this.#finish();
    } finally {
      // The turn has run on a branch of its own, and the later ones stay the thread's latest.
      if (isOvertaken && !end && (await thread.state(before)).tasks.length === 0) await thread.returnTo(before);
    }
  }

  async #finish(): Promise<Result> {
    const { run, isAgent } = this.#spec;
    const turn = this.#turn;
    let answers: unknown[] = [];
    for (const pause of turn.pauses) {
      await Promise.all(pause.questions.map(({ name }) => run.step(name, () => {})));
      answers = await this.#answersTo(pause);
    }
    if (turn.end) {
      await this.#progress.skip(() => true);
      return codec.decode(turn.end.result) as Result;
    }
    for (;;) {
      const result = await this.#advance(answers);
      if (turn.cuts.length > 0) return isAgent ? result : Promise.reject(run.signal.reason);
      const pause = await this.#openPause();
      if (!pause) return this.#ending(result);
      turn.pauses.push(pause);
      await this.#progress.save(turn);
      answers = await this.#answersTo(pause);
    }
  }

  /** Invokes the graph once. `answers` are those to the last pause. */
  async #advance(answers: unknown[]): Promise<Result> {
    const { run, thread, input, invoke } = this.#spec;
    const [turn, progress] = [this.#turn, this.#progress];
    const { isFinished, hasPassed } = thread.standing();
    // An interrupted node runs again from its top, and makes its calls anew. Those inside a guarded tool are replayed.
    const isDone = (place: Place, isDirect: boolean) =>
      (isDirect && place.pauses < turn.pauses.length) || isFinished(place);
    await progress.skip(isDone, hasPassed);

    const pause = turn.pauses.at(-1);
    const [next, config] = hasBegun(turn)
      ? [await resumption(thread, turn, answers), thread.configAt()]
      : [input, thread.givenId || turn.start === turn.before ? thread.given : thread.configAt(turn.start)];
    if (pause) pause.isDelivered = true;
    await progress.save(turn);
    const writesBefore = isCommand(input) && !hasBegun(turn) ? await thread.countWrites(turn.before) : Infinity;
    try {
      const controlled = { control: this.#control, ...withStopRule(config, () => this.#mayAnswer()) };
      return await progress.track(() => invoke(next, controlled));
    } catch (thrown) {
      throw isGraphDrained(thrown) && turn.cuts.length > 0 ? run.signal.reason : thrown;
    } finally {
      turn.latest = await thread.latestId();
      // A second copy of its resume value would answer the task's next interrupt.
      if (writesBefore < Infinity) turn.isInputTaken = (await thread.countWrites(turn.before)) > writesBefore;
      await progress.save(turn);
    }
  }

  /** Saves what the open interrupts ask, for `pendingApprovals`. Undefined if there are none. */
  async #openPause(): Promise<Pause | undefined> {
    const { run, thread } = this.#spec;
    const state = await thread.state();
    const raised = await thread.questionsIn(state);
    if (raised.length === 0) return undefined;
    // A task that ends with no output keeps the interrupt that it had its answer to. One that is still open comes again.
    const known = askedIn(this.#turn);
    const fresh = raised.filter(({ id }) => !known.has(id));
    const open = fresh.length > 0 ? fresh : raised;
    const step = stepOf(state) - stepOf(await thread.state(this.#turn.start));
    const asked = open.map(async ({ name: node, path, id, value }) => {
      // A replay gives each interrupt a new id. An answer holds for this question, at this place in the turn.
      const name = `${node}:${hash('sha256', canonical([thread.id, step, path, value])).slice(0, 16)}`;
      await run.step(name, () => value);
      return { id, name };
    });
    return { at: idOf(state), questions: await Promise.all(asked) };
  }

  #answersTo({ questions }: Pause): Promise<unknown[]> {
    return Promise.all(questions.map(({ name }) => this.#spec.run.waitFor(name)));
  }

  /** Saves the result for a body that is cut off later. One that cannot be stored is then asked of the graph again. */
  async #ending(result: Result): Promise<Result> {
    // A reader that heeds the stop may have left a stream early.
    if (this.#spec.run.signal.aborted) return result;
    try {
      await this.#progress.save({ ...this.#turn, end: { result: codec.encode(result) } });
    } catch {
      await this.#progress.save(this.#turn);
    }
    return result;
  }

  #noteCut(place: Place): void {
    this.#turn.cuts.push(place);
    this.#areCutsSaved = this.#progress.save(this.#turn).then(
      () => true,
      () => false,
    );
    if (!this.#spec.isAgent) this.#control.requestDrain();
  }

  /** Inside a subgraph a message would pass for its result, unless it runs in a tool, whose call needs an answer. */
  async #mayAnswer(): Promise<boolean> {
    const { tasks = '' } = currentTask();
    const isSubgraphResult = this.#turn.cuts.length > 0 && tasks.includes('|') && !tasks.startsWith('tools:');
    return (await this.#areCutsSaved) && !isSubgraphResult;
  }
}
