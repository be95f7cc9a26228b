import type { AlertKind } from './alert.ts';
import { explainEvent } from './explain/explain-event.ts';
import type { NextStep } from './explain/next-step.ts';
import type { ObservedEvent } from './observed-event.ts';

/** One occurrence of something that needs a person. */
export interface Incident extends Pick<ObservedEvent, 'at' | 'runId' | 'agent' | 'component' | 'tenant' | 'reason'> {
  kind: AlertKind;
  message: string;
  cause?: string;
  next?: NextStep[];
}

const OUT_OF_RETRIES = ['max_attempts', 'allowance_spent', 'wait_too_long'];
const ALARMING_STOPS: readonly AlertKind[] = ['fatal', 'loop', 'budget', 'in_doubt'];

function kindOf({
  type,
  runId,
  status,
  reason,
  error,
  why,
  action,
  shadow,
  heal,
}: ObservedEvent): AlertKind | undefined {
  switch (type) {
    case 'call.fatal':
      return 'fatal';
    case 'retry.gave_up':
      // Inside a run `call.fatal` follows. With the retry layer alone, this is the only word of a fatal error.
      if (error?.kind === 'fatal') return runId === undefined && error.reason !== 'budget' ? 'fatal' : undefined;
      return OUT_OF_RETRIES.includes(why ?? '') && !heal ? 'retries_exhausted' : undefined;
    case 'breaker.opened':
      // Under `heal`, an outage is reported once, and by `pace.outage`.
      return heal && error?.kind === 'transient' ? undefined : 'breaker_opened';
    case 'pace.outage':
      return 'outage';
    case 'pace.gave_up':
      return why === 'queue' && error?.reason === 'rate_limit' ? 'retries_exhausted' : undefined;
    case 'loop.detected':
      return action === 'stop' && !shadow ? 'loop' : undefined;
    case 'budget.exceeded':
      return 'budget';
    case 'write.in_doubt':
      return 'in_doubt';
    case 'undo.finished':
      return error && 'undo_failed';
    case 'run.set_aside':
      return 'run_failed';
    case 'fleet.dead_letter':
      // The keel's own events have reported these stops.
      return ALARMING_STOPS.some((kind) => kind === reason) ? undefined : 'run_failed';
    case 'run.finished':
      return status === 'failed' ? 'run_failed' : ALARMING_STOPS.find((kind) => kind === reason);
    default:
      return undefined;
  }
}

/** The incident that an event reports, if any. */
export function incidentOf(event: ObservedEvent): Incident | undefined {
  if (event.type === 'budget.warning') return budgetWarning(event);
  const kind = kindOf(event);
  if (!kind) return undefined;
  const { at, runId, agent, component, tenant, error } = event;
  const reason = error?.reason ?? event.limit ?? event.kind;
  return { kind, at, runId, agent, component, tenant, reason, message: error?.message ?? event.message ?? '' };
}

/** The budget stands as the component, so that one user's warning is not grouped with another's. */
function budgetWarning({ at, runId, agent, budgetId, limit, used, max, warnAt }: ObservedEvent): Incident | undefined {
  if (warnAt === undefined) return undefined;
  const message = `Budget ${JSON.stringify(budgetId)} has used ${used} of its ${max} ${limit}.`;
  return { kind: 'budget_warning', at, runId, agent, component: budgetId, reason: limit, message };
}

/** Like `incidentOf`, but adds the run's tenant and what to do, and passes over a run's stop when its cause has been reported. */
export function watchIncidents(): (event: ObservedEvent) => Incident | undefined {
  const runs = new Map<string | undefined, { tenant?: string; reported: Set<AlertKind> }>();

  return (event) => {
    const { type, runId, tenant } = event;
    if (type === 'run.started') runs.set(runId, { tenant, reported: new Set() });
    const run = runs.get(runId);
    if (type === 'run.finished') runs.delete(runId);
    const incident = incidentOf(event);
    if (!incident || (type === 'run.finished' && run?.reported.has(incident.kind))) return undefined;
    run?.reported.add(incident.kind);
    return { ...incident, ...explainEvent(event), tenant: tenant ?? run?.tenant };
  };
}
