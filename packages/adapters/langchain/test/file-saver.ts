import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { MemorySaver } from '@langchain/langgraph';

/** A checkpointer that outlives its process. LangGraph's own for SQLite needs a native addon. */
export class FileSaver extends MemorySaver {
  readonly #file: string;

  constructor(folder: string) {
    super();
    this.#file = join(folder, 'checkpoints');
    if (existsSync(this.#file)) Object.assign(this, deserialize(readFileSync(this.#file)));
  }

  override put(...args: Parameters<MemorySaver['put']>): ReturnType<MemorySaver['put']> {
    return super.put(...args).finally(() => this.#save());
  }

  override putWrites(...args: Parameters<MemorySaver['putWrites']>): Promise<void> {
    return super.putWrites(...args).finally(() => this.#save());
  }

  #save(): void {
    writeFileSync(this.#file, serialize({ storage: this.storage, writes: this.writes }));
  }
}
