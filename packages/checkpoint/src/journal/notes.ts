import { NOTE_PREFIX } from './contents.ts';
import type { Batch } from './held-lease.ts';

interface Note {
  /** Its key in the store. */
  key: string;
  value: unknown;
  isSaved: boolean;
}

/** The small facts that are saved along with a run's calls, such as what has been spent. */
export class Notes {
  readonly #byName = new Map<string, Note>();
  #unsaved: Note[] = [];

  constructor(saved: ReadonlyMap<string, unknown>) {
    for (const [name, value] of saved) this.#add(name).value = value;
  }

  get(name: string): unknown {
    return this.#byName.get(name)?.value;
  }

  set(name: string, value: unknown): void {
    const note = this.#byName.get(name) ?? this.#add(name);
    note.value = value;
    if (note.isSaved) this.#unsaved.push(note);
    note.isSaved = false;
  }

  /** Adds the notes that have changed to a batch. They then count as saved. */
  addUnsaved(bodies: Batch['bodies']): void {
    if (this.#unsaved.length === 0) return;
    for (const note of this.#unsaved) {
      bodies.push({ key: note.key, body: JSON.stringify(note.value) });
      note.isSaved = true;
    }
    this.#unsaved = [];
  }

  #add(name: string): Note {
    const note = { key: NOTE_PREFIX + JSON.stringify(name), value: undefined, isSaved: true };
    this.#byName.set(name, note);
    return note;
  }
}
