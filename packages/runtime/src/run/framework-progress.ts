import type { Entry, JournalCall } from '../journal.ts';
import { Frame, type Tracker } from './frame.ts';
import { SavedState } from './saved-state.ts';

export interface ProgressHooks<Place> {
  /** Where in the framework the calling code is, as plain JSON. */
  here(): Place;
  /** The run's stop has cut a call at that place, so whatever the framework goes on to save for it is not whole. */
  onCut(place: Place): void;
}

/** `isDirect` is false for a call that was made inside another guarded call. */
type IsFinished<Place> = (place: Place, isDirect: boolean) => boolean | Promise<boolean>;
/** Whether the framework, now at `now`, has left the work at `place` behind. */
type HasPassed<Place> = (place: Place, now: Place) => boolean;

/**
 * For a framework with checkpoints of its own, which on a resume does not run its finished work again. The journal
 * expects to see every saved call once more, so it has to be told which of them will not come.
 */
export class FrameworkProgress<Place, State> extends SavedState<State> {
  readonly #hooks: ProgressHooks<Place>;
  /** The saved calls of unfinished work that have not been made again yet. */
  readonly #expected = new Map<string, Place>();
  #hasPassed: HasPassed<Place> | undefined;

  constructor(hooks: ProgressHooks<Place>) {
    super('progress');
    this.#hooks = hooks;
  }

  /** Runs the framework, and notes the place of each guarded call that it makes. */
  track<Result>(work: () => Result): Result {
    const { frame } = this;
    // To a framework around this one, all of this happens in one place.
    const outer = frame.tracker?.();
    const tracker: Tracker = () => {
      const place = this.#hooks.here();
      if (this.#expected.size > 0) this.#skipPassed(place);
      return {
        made: (call, isInRetry) => {
          outer?.made(call, isInRetry);
          this.#expected.delete(call.key);
          // The framework takes our retry for new work, but resumes only the first attempt. So a retry's calls must replay.
          if (!isInRetry || frame.scope.isRetry) this.#notePlace(call, place);
        },
        cut: () => {
          outer?.cut();
          this.#hooks.onCut(place);
        },
      };
    };
    return new Frame(frame, () => frame.scope, { tracker }).run(work);
  }

  /**
   * Before the framework goes on, passes over the calls of its finished work. It is expected to make the others again, until
   * `hasPassed` says that their work has ended without them, as when they came from a retry that is not needed this time.
   */
  async skip(isFinished: IsFinished<Place>, hasPassed?: HasPassed<Place>): Promise<void> {
    if (this.isReadOnly) return;
    const { session } = this.frame;
    const depth = this.frame.scope.path.length;
    const finished = new Set<string>();
    this.#hasPassed = hasPassed;
    this.#expected.clear();
    for (const { key, path, state } of [...session.entries.values()]) {
      const place = session.getNote<Place>(this.#placeOf(key));
      if (place === undefined) continue;
      if (state !== 'started' && (await isFinished(place, path.length === depth))) finished.add(key);
      else {
        // Or it would look finished once the framework has moved on, even if the call has not been made again.
        session.setNote(this.#placeOf(key), undefined);
        if (hasPassed && state !== 'started') this.#expected.set(key, place);
      }
    }
    this.#skipWithin(finished);
    await session.save(false);
  }

  #skipPassed(now: Place): void {
    const passed = [...this.#expected].filter(([, place]) => this.#hasPassed?.(place, now));
    for (const [key, place] of passed) {
      this.#expected.delete(key);
      this.frame.session.setNote(this.#placeOf(key), place);
    }
    if (passed.length > 0) this.#skipWithin(new Set(passed.map(([key]) => key)));
  }

  /** Passes over these calls, and those inside them. */
  #skipWithin(keys: Set<string>): void {
    const { session } = this.frame;
    const isWithin = ({ key, path }: Entry): boolean => [key, ...path].some((one) => keys.has(one));
    for (const entry of [...session.entries.values()].filter(isWithin)) session.skip(entry);
  }

  #placeOf(key: string): string {
    return `${this.id}:${key}`;
  }

  #notePlace({ key, replays }: JournalCall, place: Place): void {
    if (this.isReadOnly) return;
    this.frame.session.setNote(this.#placeOf(key), place);
    // A live call saves it with its own result. The run hears of a store that has failed through its session.
    if (replays) this.frame.session.save(false).catch(() => {});
  }
}
