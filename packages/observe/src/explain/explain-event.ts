import type { ObservedEvent } from '../observed-event.ts';
import { explainCause } from './explain-cause.ts';
import { explainRun, type RunStanding } from './explain-run.ts';
import type { NextStep } from './next-step.ts';

type Explained = { message?: string; cause?: string; next?: NextStep[] };

/** How its run stands after an event, where the event alone tells. */
function standingAfter(event: ObservedEvent): Omit<RunStanding, 'id'> | undefined {
  const { type, status = '', reason, error, message = error?.message ?? '', cause, component = '', callId } = event;
  const { budgetId, limit } = event;
  switch (type) {
    case 'run.finished':
      return { status, reason, message, cause };
    case 'run.set_aside':
      return { status: 'set_aside', message };
    case 'fleet.dead_letter':
      return reason === 'set_aside' ? { status: reason, message } : { status: 'stopped', reason, message };
    case 'budget.exceeded':
      return budgetId === 'run'
        ? { status: 'stopped', reason: 'budget', cause: { budgetId, limit, message } }
        : undefined;
    case 'write.in_doubt':
      return {
        status: 'stopped',
        reason: 'in_doubt',
        cause: { component, callId: event.first?.callId ?? callId, runId: event.first?.runId },
      };
    case 'undo.finished':
      return {
        status: 'rolled_back',
        rollback: { undone: [], irreversible: [], failed: [{ name: component, error: { message } }] },
      };
    default:
      return undefined;
  }
}

/** The cause of what an event reports and what to do about it, in the words of the run's own account. */
export function explainEvent(event: ObservedEvent): Explained {
  const { type, runId, component, error, budgetId, limit, message, kind } = event;
  const standing = standingAfter(event);
  if (standing && runId !== undefined) {
    const { cause, why, next } = explainRun({ ...standing, id: runId });
    return { cause, next, ...(standing.reason === 'loop' && { message: why }) };
  }
  // The run may yet go on, by a fallback or without the sub-agent that was stopped.
  const isLoop = type === 'loop.detected';
  const cause = isLoop ? { loop: kind ?? '' } : type === 'budget.exceeded' ? { budgetId, limit, message } : error;
  if (!cause) return {};
  const { heading, why, advice } = explainCause({ ...cause, component });
  // A loop's own message is written for the model.
  return { cause: heading, next: [{ advice }], ...(isLoop && { message: why }) };
}
