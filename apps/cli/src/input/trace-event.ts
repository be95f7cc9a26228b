import { TRACE_FORMAT } from '@evenkeel/observe';
import { z } from 'zod';
import { CliError } from '../cli-error.ts';
import { type Fields, isFields } from './json.ts';

/** A field that is missing, or that means something else in a type of event from a later release, reads as absent. */
const maybe = <Type extends z.ZodType>(type: Type) => type.optional().catch(undefined);
const text = maybe(z.string());
const number = maybe(z.number());
const flag = maybe(z.boolean());
const names = z.array(z.string());
const failure = z.object({
  component: text,
  kind: text,
  reason: z.string(),
  message: z.string(),
  status: number,
  stack: text,
  causes: maybe(z.array(z.object({ message: text }))),
});
const stopCause = z.object({
  component: text,
  reason: text,
  status: number,
  message: text,
  budgetId: text,
  limit: text,
  loop: text,
  callId: text,
  runId: text,
});
const rollback = z.object({
  undone: names,
  failed: z.array(z.object({ name: z.string(), error: failure })),
  irreversible: names,
});
const amounts = maybe(
  z.object({
    calls: number,
    tokens: number,
    usd: number,
    usdUnknown: maybe(z.literal(true)),
    retries: number,
    timeMs: number,
  }),
);

const traceEvent = z.object({
  type: z.string(),
  at: z.number(),
  runId: text,
  agent: text,
  writer: text,
  callId: text,
  parentCallId: text,
  component: text,
  kind: text,
  status: text,
  reason: text,
  message: text,
  suggestion: text,
  input: z.unknown().optional(),
  value: z.unknown().optional(),
  error: maybe(failure),
  errors: maybe(z.array(failure)),
  usage: amounts,
  limits: amounts,
  durationMs: number,
  delayMs: number,
  attempt: number,
  why: text,
  next: text,
  servedBy: text,
  key: text,
  limit: text,
  used: number,
  max: number,
  budgetId: text,
  model: text,
  mend: text,
  tenant: text,
  goal: text,
  resumed: flag,
  life: number,
  createdAt: number,
  resumeAt: number,
  cause: maybe(stopCause),
  first: maybe(z.object({ runId: text, callId: text })),
  waitingFor: maybe(names),
  rollback: maybe(rollback),
  done: flag,
  action: text,
  shadow: flag,
  loopGuard: flag,
  evidence: maybe(z.object({ step: z.number(), since: z.number(), tools: names })),
});

/** What the commands read of a trace's line. */
export type TraceEvent = z.infer<typeof traceEvent>;
export type Failure = z.infer<typeof failure>;

/** True for a line of a trace, and for an event that reached some other log, such as pino's. */
export function isTraceLine(value: unknown): value is Fields & { type: string; at: number } {
  if (!isFields(value) || typeof value.type !== 'string' || typeof value.at !== 'number') return false;
  return typeof value.evenkeel === 'number' || (typeof value.runId === 'string' && /^\w+\.\w+$/.test(value.type));
}

export function toTraceEvent(line: Fields, file: string): TraceEvent {
  if (Number(line.evenkeel) > TRACE_FORMAT) {
    const versions = `trace format ${line.evenkeel}, and this evenkeel reads up to ${TRACE_FORMAT}`;
    throw new CliError('unknown_format', `${file}: it is in ${versions}. Upgrade to read it.`);
  }
  return traceEvent.parse(line);
}
