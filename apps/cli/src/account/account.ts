import type { RunExplanation } from '@evenkeel/observe';

// The account of a run is plain JSON. The components in ui/ draw it, and import only these types.

export type Tone = RunExplanation['tone'];

/** A place on both of the timeline's axes: the time that the run has been active, and the order of events. */
export interface Moment {
  ms: number;
  order: number;
}

export interface Period {
  start: Moment;
  end: Moment;
}

export interface Spend {
  calls: number;
  tokens: number;
  usd: number;
  /** Some call has no known price, so `usd` is too low. */
  usdUnknown?: true;
}

/** An error in words for a person. */
export interface Trouble {
  component: string;
  /** Such as `key refused (401)`. */
  name: string;
  message: string;
  advice: string;
  stack?: string;
}

export interface Attempt extends Period {
  component: string;
  error?: Trouble;
  /** What followed a failure, in words. */
  sequel?: string;
}

export type CallStatus =
  | 'ok'
  /** A fallback answered. */
  | 'degraded'
  | 'partial'
  | 'failed'
  /** The loop guard or a policy refused it, and it did not run. */
  | 'blocked'
  | 'in_doubt'
  /** A stop or a cancel ended it. */
  | 'stopped'
  /** It asked for an answer, and the run was parked. */
  | 'waiting'
  | 'running'
  /** It has no end, and its process is gone. */
  | 'cut_off'
  /** It ran before the trace began, and is known only from its replay. */
  | 'replayed';

export interface Call extends Period {
  /** Its address within the run: its `callId`, with `~2` and so on when it ran more than once. */
  key: string;
  name: string;
  kind: string;
  /** The path of the agent that made it. Empty for the run's own. */
  agent: string;
  status: CallStatus;
  /** Indexes into the account's lives and calls. */
  life?: number;
  parent?: number;
  /** The call inside it whose error it only passed on. */
  failedBy?: number;
  /** The earlier call that this one ran again. */
  again?: number;
  /** How many resumes took its result from the journal. */
  replays?: number;
  /** Milliseconds since the Unix epoch, where they are known. */
  at?: number;
  model?: string;
  /** The fallback that answered. */
  servedBy?: string;
  undo?: 'done' | 'failed';
  usage?: Omit<Spend, 'calls'>;
  input?: string;
  value?: string;
  errors?: Trouble[];
  /** Only where one of them failed. */
  attempts?: Attempt[];
  /** Where it was held back: between attempts, in a queue, or until its dependency returned. */
  waits?: Period[];
  /** What else befell it, in words. */
  notes?: string[];
  /** What the model was told about it. */
  told?: string;
}

/** One trouble, however many calls it befell. */
export interface Finding {
  kind: 'failure' | 'degraded' | 'loop' | 'breaker' | 'warning' | 'wait' | 'mend';
  title: string;
  text?: string;
  /** How often it happened. */
  count: number;
  calls: number[];
  /** For a wait: all its occurrences added up. */
  ms?: number;
}

export interface Loop extends Period {
  agent: string;
  /** Such as `Loop: would have stopped`. */
  label: string;
}

export interface BreakerPeriod extends Period {
  component: string;
}

/** One stretch of work by one process, from a start or a resume to a stop, an end or a crash. */
export interface Life extends Period, Pick<RunExplanation, 'label' | 'tone' | 'cause' | 'why'> {
  /** From 1. */
  number: number;
  startedAt: number;
  endedAt: number;
  spend: Spend;
  replayed: number;
  ranAgain: number;
  /** The call at which it ended badly. */
  place?: number;
}

/** What one tool or model was charged. */
export interface SpendLine extends Spend {
  name: string;
  kind: string;
  model?: string;
  failures: number;
  ms: number;
}

/** Something that a person did to the run. */
export interface Intervention {
  at: number;
  by?: string;
  what: string;
}

/** What happened in a run, why, what it cost, and what to do next. */
export interface Account extends RunExplanation {
  id: string;
  /** Its address among the runs of a report: its id, with `~2` and so on when several runs have that id. */
  key: string;
  /** What it was asked to do, in a line. */
  title?: string;
  /** A stored run's status, `unfinished` where a trace has no end, or `logged` for another program's log. */
  status: string;
  /** `trace`, `store`, `trace and store`, or the format of another program's log. */
  source: string;
  /** What the source cannot tell, in words. */
  gaps: string[];
  tenant?: string;
  startedAt?: number;
  /** False when the source keeps only the order of calls. */
  isTimed: boolean;
  end: Moment;
  /** The call at which it ended badly, or the last one before that. */
  place?: number;
  /** Where its code threw. */
  stack?: string;
  input?: string;
  value?: string;
  limits: { calls?: number; tokens?: number; usd?: number; timeMs?: number };
  usage: Spend & { retries: number };
  /** Failures, each counted once however many calls passed it on. */
  failures: number;
  lives: Life[];
  interventions: Intervention[];
  calls: Call[];
  findings: Finding[];
  spend: SpendLine[];
  loops: Loop[];
  breakers: BreakerPeriod[];
}
