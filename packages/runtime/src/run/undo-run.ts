import type { Host } from '../host.ts';
import { type Ending, type RollbackReport, Scope, type Session } from '../journal.ts';
import { type FindUndo, rollBack } from '../runs/rollback.ts';
import { ActiveRun, type SeenUndos } from './active-run.ts';
import { Agent } from './agent.ts';
import { Frame } from './frame.ts';
import { handleFor } from './handle.ts';
import { settleBody } from './settle-body.ts';
import type { AnyUndo, RunBody } from './types.ts';
import { toUndoer } from './undoer.ts';

/** Where a rollback finds the `undo` of each step: by replaying the body, or by the step's name. */
export interface UndoSources {
  body?: RunBody;
  undo?: Record<string, AnyUndo>;
}

export function undoFinder(host: Host, named: Record<string, AnyUndo> = {}, seen?: SeenUndos): FindUndo {
  return (entry) => {
    const { key, kind, name, write } = entry;
    if (Object.hasOwn(named, name)) return toUndoer(host, { undo: named[name] as AnyUndo });
    const known = seen?.get(key);
    if (known && 'run' in known) return known;
    const tool = kind === 'tool' ? host.tools.undoOf(entry, write?.route ?? name, known) : undefined;
    return tool?.undo && toUndoer(host, { ...tool, undo: tool.undo });
  };
}

export function lacksUndo(session: Session, find: FindUndo): boolean {
  return [...session.entries.values()].some((entry) => entry.undo === 'due' && !find(entry));
}

/** Finds each undo function, and has the journal run them. `seen` has those of the steps that have just run. */
export async function undoRun(
  host: Host,
  session: Session,
  ending: Ending,
  { body, undo, seen = new Map() }: UndoSources & { seen?: SeenUndos },
): Promise<RollbackReport> {
  const find = undoFinder(host, undo, seen);
  if (body && lacksUndo(session, find)) {
    session.skipped.clear();
    const replay = new ActiveRun(host, session, true);
    const agent = new Agent(replay, { loop: false });
    await settleBody(new Frame(undefined, () => new Scope(session), { agent }), (frame) => body(handleFor(frame)));
    await agent.finish();
    for (const [key, undoer] of replay.undoers) seen.set(key, undoer);
  }
  return rollBack(session, ending, find);
}
