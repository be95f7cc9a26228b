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

/**
 * For a framework with checkpoints of its own, which on a resume does not run its finished work again. The journal
 * expects to see every saved call once more, so it has to be told which of them will not come.
 */
export class FrameworkProgress<Place, State> extends SavedState<State> {
  readonly #hooks: ProgressHooks<Place>;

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
      return {
        made: (call, isInRetry) => {
          outer?.made(call, isInRetry);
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

  /** Before the framework goes on, passes over the calls of its finished work. It is expected to make the others again. */
  async skip(isFinished: IsFinished<Place>): Promise<void> {
    if (this.isReadOnly) return;
    const { session } = this.frame;
    const depth = this.frame.scope.path.length;
    const finished = new Set<string>();
    const entries = [...session.entries.values()];
    for (const { key, path, state } of entries) {
      const place = session.getNote<Place>(this.#placeOf(key));
      if (place === undefined) continue;
      if (state !== 'started' && (await isFinished(place, path.length === depth))) finished.add(key);
      // Or it would look finished once the framework has moved on, even if the call has not been made again.
      else session.setNote(this.#placeOf(key), undefined);
    }
    const isInFinished = ({ key, path }: Entry): boolean => [key, ...path].some((one) => finished.has(one));
    for (const entry of entries.filter(isInFinished)) session.skip(entry);
    await session.save(false);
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
