import { decodeValue, encodeValue } from '../journal.ts';
import { Frame } from './frame.ts';

/** `salt` ties it to the time since the run's last restart. */
interface Note {
  salt: string;
  state: string;
}

const LABEL = "an adapter's state";

/** What an adapter keeps in a run. Unlike a step's value, it can be changed, and read before there is one. */
export class SavedState<State> {
  protected readonly frame: Frame;
  protected readonly id: string;

  /** Like a step, it is known on a resume by its name, its key, and how many such came before it in its scope. */
  constructor(name: string, key?: string) {
    this.frame = Frame.require(`${name} of an adapter`);
    this.id = `${name}:${this.frame.scope.nextKey({ kind: 'check', name, key })}`;
  }

  /** What `save` was last given. Undefined when the body must be replayed whole: after a restart, or for a rollback. */
  load(): State | undefined {
    const { session } = this.frame;
    const note = session.getNote<Note>(this.id);
    if (this.isReadOnly || note?.salt !== session.data.salt) return undefined;
    return decodeValue(note.state, LABEL) as State;
  }

  async save(state: State): Promise<void> {
    if (this.isReadOnly) return;
    this.saveLater(state);
    await this.frame.session.save(true);
  }

  /** Saves it with the run's next write, so a crash before that loses it. */
  saveLater(state: State): void {
    if (this.isReadOnly) return;
    const { session } = this.frame;
    session.setNote(this.id, { salt: session.data.salt, state: encodeValue(state, LABEL) } satisfies Note);
  }

  protected get isReadOnly(): boolean {
    return this.frame.agent.run.replayOnly;
  }
}
