/** Why a call that may succeed later failed. The list may grow. */
export type TransientReason =
  'rate_limit' | 'overloaded' | 'timeout' | 'network' | 'server' | 'conflict' | 'unknown' | 'circuit_open';

/** Why a call that has to change failed. The list may grow. */
export type PermanentReason =
  | 'invalid_input'
  | 'not_found'
  | 'context_overflow'
  | 'content_filter'
  | 'too_large'
  | 'invalid_output'
  | 'command_failed'
  | 'blocked'
  | 'bug';

/** Why a call that needs a person failed. The list may grow. */
export type FatalReason = 'auth' | 'permission' | 'quota' | 'budget';

export type ErrorKind = 'transient' | 'permanent' | 'fatal' | 'cancelled';
export type ErrorReason = TransientReason | PermanentReason | FatalReason | 'cancelled';

/** `noEffect`: the reason alone shows that the other side did nothing, so a write is safe to send again. */
export const REASONS: Readonly<Record<ErrorReason, { kind: ErrorKind; noEffect: boolean }>> = {
  rate_limit: { kind: 'transient', noEffect: true },
  overloaded: { kind: 'transient', noEffect: false },
  timeout: { kind: 'transient', noEffect: false },
  network: { kind: 'transient', noEffect: false },
  server: { kind: 'transient', noEffect: false },
  conflict: { kind: 'transient', noEffect: false },
  unknown: { kind: 'transient', noEffect: false },
  circuit_open: { kind: 'transient', noEffect: true },
  invalid_input: { kind: 'permanent', noEffect: true },
  not_found: { kind: 'permanent', noEffect: true },
  context_overflow: { kind: 'permanent', noEffect: true },
  content_filter: { kind: 'permanent', noEffect: true },
  too_large: { kind: 'permanent', noEffect: true },
  invalid_output: { kind: 'permanent', noEffect: false },
  command_failed: { kind: 'permanent', noEffect: false },
  blocked: { kind: 'permanent', noEffect: true },
  bug: { kind: 'permanent', noEffect: false },
  auth: { kind: 'fatal', noEffect: true },
  permission: { kind: 'fatal', noEffect: true },
  quota: { kind: 'fatal', noEffect: true },
  budget: { kind: 'fatal', noEffect: true },
  cancelled: { kind: 'cancelled', noEffect: false },
};

export interface AgentErrorOptions<Reason extends ErrorReason = ErrorReason> {
  /** Decides the kind. */
  reason?: Reason;
  /** Default: true for a transient error other than `circuit_open`. */
  retryable?: boolean;
  /** How long the other side asked us to wait. */
  retryAfterMs?: number;
  /** The HTTP status, where there was one. */
  status?: number;
  /** True when the failure shows that nothing happened, so a write is safe to send again. Default: by the reason. */
  noEffect?: boolean;
  /** Advice for the model, in place of the stock advice for the reason. */
  suggestion?: string;
  /** The error that this one stands for. */
  cause?: unknown;
}

// A registered symbol, so that an error is still recognised when two copies of this package are installed.
const BRAND: unique symbol = Symbol.for('evenkeel.AgentError');

/** True for an `AgentError` made by any copy of this package. Never throws. */
export function isAgentError(value: unknown): value is AgentError {
  try {
    return (value as { [BRAND]?: true } | null | undefined)?.[BRAND] === true;
  } catch {
    return false;
  }
}

/** A classified failure: what kind it is, why, and whether another attempt can help. */
export class AgentError extends Error {
  override name = 'AgentError';
  readonly kind: ErrorKind;
  readonly reason: ErrorReason;
  readonly retryable: boolean;
  /** True when the failure shows that nothing happened, so a write is safe to send again. */
  readonly noEffect: boolean;
  declare readonly retryAfterMs?: number;
  declare readonly status?: number;
  declare readonly suggestion?: string;

  constructor(message: string, options: AgentErrorOptions = {}) {
    super(message, 'cause' in options ? { cause: options.cause } : undefined);
    const { reason = 'unknown', retryAfterMs, status, suggestion } = options;
    if (!Object.hasOwn(REASONS, reason)) {
      throw new TypeError(`reason must be one of ${Object.keys(REASONS).join(', ')}; got ${String(reason)}`);
    }
    this.kind = REASONS[reason].kind;
    this.reason = reason;
    this.retryable = options.retryable ?? (this.kind === 'transient' && reason !== 'circuit_open');
    this.noEffect = options.noEffect ?? REASONS[reason].noEffect;
    if (retryAfterMs !== undefined) this.retryAfterMs = retryAfterMs;
    if (status !== undefined) this.status = status;
    if (suggestion !== undefined) this.suggestion = suggestion;
  }

  // biome-ignore-start lint/complexity/noThisInStatic: `this` is the class on the right of `instanceof`
  /** The four classes here match by brand and kind, so `classify(x) instanceof FatalError` holds for any fatal error. */
  static override [Symbol.hasInstance](this: object, value: unknown): boolean {
    if (this === AgentError) return isAgentError(value);
    const kind = KIND_OF_CLASS.get(this);
    if (kind) return isAgentError(value) && value.kind === kind;
    return Function.prototype[Symbol.hasInstance].call(this, value);
  }
}
// biome-ignore-end lint/complexity/noThisInStatic: only the method above
Object.defineProperty(AgentError.prototype, BRAND, { value: true });

function ofKind(kind: ErrorKind, options: AgentErrorOptions, usual: ErrorReason): AgentErrorOptions {
  const reason = options.reason ?? usual;
  if (REASONS[reason]?.kind !== kind) throw new TypeError(`reason must be a ${kind} one; got ${String(reason)}`);
  return { ...options, reason };
}

/** Throw this when the same call may succeed later. Default reason: `unknown`. */
export class TransientError extends AgentError {
  override name = 'TransientError';
  constructor(message: string, options: AgentErrorOptions<TransientReason> = {}) {
    super(message, ofKind('transient', options, 'unknown'));
  }
}

/** Throw this when the call has to change. Default reason: `invalid_input`. */
export class PermanentError extends AgentError {
  override name = 'PermanentError';
  constructor(message: string, options: AgentErrorOptions<PermanentReason> = {}) {
    super(message, ofKind('permanent', options, 'invalid_input'));
  }
}

/** Throw this when only a person can put it right. Default reason: `auth`, which stops a run. */
export class FatalError extends AgentError {
  override name = 'FatalError';
  constructor(message: string, options: AgentErrorOptions<FatalReason> = {}) {
    super(message, ofKind('fatal', options, 'auth'));
  }
}

const KIND_OF_CLASS: Map<object, ErrorKind> = new Map<object, ErrorKind>([
  [TransientError, 'transient'],
  [PermanentError, 'permanent'],
  [FatalError, 'fatal'],
]);

/** A copy for state that outlives a run. An error's stack and cause can hold all of the run that it was thrown in. */
export function detached({ name, message, reason, retryable, retryAfterMs, status, noEffect }: AgentError): AgentError {
  return Object.assign(new AgentError(message, { reason, retryable, retryAfterMs, status, noEffect }), {
    stack: `${name}: ${message}`,
  });
}
