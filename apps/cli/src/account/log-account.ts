import type { Outcome } from '../analyze/failure.ts';
import type { Alarm, LogEntry, ModelEntry } from '../analyze/log-entry.ts';
import type { RunName } from '../analyze/read-logs.ts';
import { emptyTally, type OpenCall, type RunAnalysis, RunTally, type Watcher } from '../analyze/run-tally.ts';
import type { Account, Call, Moment } from './account.ts';
import { Findings } from './findings.ts';
import { Loops } from './loops.ts';
import { toShown, toTrouble } from './shown.ts';
import { spendLines } from './spend.ts';

/** Between two tool calls of one loop there is a model call. */
const LOOP_SLACK = 2;

/** Reads one run of another program's log into its account, with the verdicts that the loop guard would have given. */
export class LogAccount implements Watcher {
  readonly #tally: RunTally;
  readonly #calls: Call[] = [];
  readonly #findings = new Findings();
  readonly #loops = new Loops(this.#calls);
  /** The index of each step's call. */
  readonly #steps: number[] = [];
  readonly #modelCalls = new Map<string, Call>();
  #now: Moment = { ms: 0, order: 0 };
  #startedAt: number | undefined;
  #lastAt: number | undefined;
  #failures = 0;

  constructor(run: RunName) {
    this.#tally = new RunTally(emptyTally(run), {}, this);
  }

  get callCount(): number {
    return this.#calls.length;
  }

  add(entry: LogEntry, line: number): void {
    if (entry.is === 'model') this.#addModelCall(entry);
    // The hours that an agent waits for its user would squeeze its work into a hairline.
    if (entry.is === 'prompt' && entry.at !== undefined) {
      this.#startedAt ??= entry.at;
      this.#lastAt = entry.at;
    }
    this.#tally.add(entry, line);
  }

  onCall({ tool, agent, args, at }: OpenCall): void {
    this.#steps.push(this.#calls.length);
    this.#start('tool', tool, agent, at).input = toShown(args);
  }

  onResult({ step }: OpenCall, { value, failure }: Outcome, at: number | undefined): void {
    const index = this.#steps[step] as number;
    const call = this.#calls[index] as Call;
    Object.assign(call, { end: this.#advance(at), status: failure ? 'failed' : 'ok', value: toShown(value) });
    if (!failure) return;
    const trouble = toTrouble(call.name, { reason: failure.reason, message: failure.message });
    call.errors = [trouble];
    this.#failures++;
    this.#findings.add({ kind: 'failure', title: `${call.name}: ${trouble.name}`, text: trouble.message }, index);
  }

  onAlarm({ action, kind }: Alarm, { since, step }: { since: number; step: number }, agent = ''): void {
    const [first, last] = [this.#steps[since], this.#steps[step]] as [number, number];
    this.#loops.add({ agent, kind, action, tool: this.#calls[last]?.name, isEnforced: false, first, last }, LOOP_SLACK);
  }

  build(): { account: Account; analysis: RunAnalysis } {
    const analysis = this.#tally.finish();
    const { id, format } = analysis;
    const calls = this.#calls;
    const isTimed = this.#startedAt !== undefined;
    const usage = {
      calls: calls.length,
      retries: 0,
      ...(analysis.spend?.total ?? { tokens: 0, usd: 0, usdUnknown: true }),
    };
    const loops = this.#loops.finish(this.#findings);
    const why = 'This is the log of another program. Its loops are those that the loop guard would have found.';
    const account: Account = {
      ...{ label: 'Logged', tone: 'over', needsPerson: false, cause: 'Logged', why, next: [] },
      id,
      key: id,
      status: 'logged',
      source: format,
      gaps: isTimed ? [] : ['The log keeps no times.'],
      startedAt: this.#startedAt,
      isTimed,
      end: { ms: calls.reduce((last, { end }) => Math.max(last, end.ms), this.#now.ms), order: this.#now.order },
      limits: {},
      usage,
      failures: this.#failures,
      lives: [],
      interventions: [],
      calls,
      findings: this.#findings.list(),
      spend: spendLines(calls, usage),
      loops,
      breakers: [],
    };
    return { account, analysis };
  }

  #advance(at: number | undefined): Moment {
    const gapMs = at === undefined ? 0 : Math.max(at - (this.#lastAt ?? at), 0);
    if (at !== undefined) this.#lastAt = Math.max(at, this.#lastAt ?? at);
    this.#startedAt ??= at;
    this.#now = { ms: this.#now.ms + gapMs, order: this.#now.order + 1 };
    return this.#now;
  }

  #start(kind: string, name: string, agent = '', at?: number): Call {
    const start = this.#advance(at);
    const about = { key: String(this.#calls.length), kind, name: toShown(name) ?? '', agent, at: this.#lastAt };
    const call: Call = { ...about, status: 'cut_off', start, end: { ...start, order: start.order + 0.5 } };
    this.#calls.push(call);
    return call;
  }

  #addModelCall({ id, agent, model = 'model', cost, at, durationMs }: ModelEntry): void {
    const key = JSON.stringify([agent, id]);
    let call = id === undefined ? undefined : this.#modelCalls.get(key);
    if (!call) {
      call = this.#start('model', model, agent, durationMs === undefined ? undefined : at);
      const { ms, order } = this.#advance(at);
      Object.assign(call, { status: 'ok', end: { ms: ms + (durationMs ?? 0), order } });
      this.#modelCalls.set(key, call);
    }
    call.usage = cost ?? call.usage;
  }
}
