import { checkOptions, checkValue, is } from '@evenkeel/core';
import type { Host } from '../host.ts';
import { openSession, type RollbackReport, readRunData } from '../journal.ts';
import { keptSettings } from '../run/open-run.ts';
import { lacksUndo, type UndoSources, undoFinder, undoRun } from '../run/undo-run.ts';
import { type StoredRuns, storedRuns } from './runs.ts';

export interface KeelRuns extends StoredRuns {
  rollback(id: string, options?: UndoSources): Promise<RollbackReport>;
}

/** The runs in a keel's store, with what only the keel can do: cancel one that it is running, and undo. */
export function runsOf(host: Host): KeelRuns {
  const { store, clock, listener: onEvent } = host;

  /** An all-or-nothing run that is cancelled while parked has no process to roll it back. */
  const undoIfAllOrNothing = async (id: string): Promise<void> => {
    const run = await store.getRun(id);
    if (run?.status !== 'stopped' || run.held || !keptSettings(readRunData(run)).allOrNothing) return;
    const { session } = await openSession(store, id, { clock, onEvent });
    const { ending } = session.data;
    try {
      // Left unfinished, it is picked up by the recovery queue, which has the run's body.
      if (lacksUndo(session, undoFinder(host))) await session.close('rolling_back', ending);
      else await undoRun(host, session, ending, {});
    } finally {
      await session.abandon();
    }
  };

  return {
    ...storedRuns({
      store,
      options: { clock, onEvent },
      codecOf: (tool) => host.tools.latest(tool)?.codec,
      cancelHere: (id, message) => host.running.get(id)?.(message) ?? false,
      afterCancel: undoIfAllOrNothing,
    }),

    async rollback(id: string, options: UndoSources = {}): Promise<RollbackReport> {
      checkValue('runs.rollback', 'id', id, is.string);
      checkOptions('runs.rollback', options, { body: is.fn, undo: is.object });
      const { session } = await openSession(store, id, { clock, onEvent });
      const { waitingFor: _waitingFor, answerSchemas: _answerSchemas, ...ending } = session.data.ending;
      return undoRun(host, session, ending, options).finally(() => session.abandon());
    },
  };
}
