export {
  AgentError,
  type AgentErrorOptions,
  detached,
  type ErrorKind,
  type ErrorReason,
  FatalError,
  isAgentError,
  PermanentError,
  REASONS,
  TransientError,
} from './agent-error.ts';
export { type AttemptContext, LazyContext } from './attempt-context.ts';
export {
  type Call,
  type CallChange,
  type CallReport,
  type Effect,
  type Failure,
  type LayerEvent,
  mayRepeat,
  type Outage,
  type Wait,
} from './call.ts';
export { canonical, opaqueClassOf, quoted } from './canonical.ts';
export { type Clock, cancellation, inBackground, sleep, systemClock } from './clock.ts';
export { computedProperty } from './computed-property.ts';
export { cutText } from './cut-text.ts';
export { type EventEnvelope, emit, type Listener, type Unstamped } from './events.ts';
export { healAt, isHeal } from './heal.ts';
export { atEachSite, type Layer, merged, type Next, type Place, type Site, type Step, settingsAt } from './layer.ts';
export { LinkedQueue, type QueuePlace } from './linked-queue.ts';
export { onAbort } from './on-abort.ts';
export { type Check, checkOptions, checkValue, is } from './options.ts';
export { type ComponentError, type DataOf, isOutcome, markOutcome, type Outcome } from './outcome.ts';
export { attempt, isObject, read, readItems, readText } from './read.ts';
export { type RedactValueOptions, redact, redactStart, redactValue } from './redact.ts';
export type { FailureFacts, Rule, Ruling } from './rule.ts';
export type { AgentScope, KeelKey, KeelScope, Options, StateKey } from './scopes.ts';
export { describeIssues, type Schema, validate } from './standard-schema.ts';
export { STOP_REASONS, type StopCause, type StopReason } from './stop-reason.ts';
export { Stopwatch } from './stopwatch.ts';
export { isStream, openStream, type Stream, type StreamShape, streamOf, streamShape } from './stream.ts';
export { firstChunk } from './stream-first-chunk.ts';
export { type StreamEnd, type StreamTap, tapStream } from './stream-tap.ts';
export { sumOverText } from './sum-over-text.ts';
export { runTimed, type TimedSettings } from './timed.ts';
