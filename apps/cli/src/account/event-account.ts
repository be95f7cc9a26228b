import { type ExplainOptions, explainCause, explainRun, type RunStanding } from '@evenkeel/observe';
import type { Account, BreakerPeriod, Life, Moment, Spend } from './account.ts';
import { CallBook } from './call-book.ts';
import { Findings } from './findings.ts';
import { counted } from './format.ts';
import { toShown, toTrouble } from './shown.ts';
import type { ShownEvent } from './sort-runs.ts';
import { addSpend, isCharged, noSpend, reconcile, spendLines, totalOf } from './spend.ts';

/** The events that take up room on the axis of order. */
const ADVANCES = /^(?:call\.(?:started|finished)|retry\.scheduled|run\.started)$/;
/** A life that has no end has a status of its own, and never the one that the run had before. */
const OPEN = { status: 'unfinished' };

type Standing = Omit<RunStanding, 'id'>;

export interface Known extends ExplainOptions {
  /** How the store says that the run stands. It knows of cancels and dead processes, which send no event. */
  standing?: Standing;
  /** What the store says that it has used. */
  usage?: ShownEvent['usage'];
}

/** Reads one run's events, a life at a time, into its account. */
class RunReader {
  readonly #id: string;
  readonly #findings = new Findings();
  readonly #book = new CallBook(this.#findings);
  readonly #lives: Life[] = [];
  readonly #breakers: BreakerPeriod[] = [];
  readonly #openBreakers = new Map<string, BreakerPeriod>();
  /** What was spent in lives that the events leave out. */
  readonly #before = noSpend();
  /** The spend that no `run.finished` has counted yet, the latest first. */
  #unsettled: Spend[] = [];
  #life: Life | undefined;
  #first: ShownEvent | undefined;
  #standing: Standing = OPEN;
  #limits: Account['limits'] = {};
  #now: Moment = { ms: 0, order: 0 };
  #lastAt: number | undefined;
  #retries = 0;
  #isPartial = false;
  #stack: string | undefined;
  /** The names of this life's writes in doubt, by their ids. */
  readonly #doubts = new Map<string, string>();
  /** Events of earlier releases do not say what lay behind a stop, or how a rollback ended. */
  #lastLoop: Standing['cause'];
  #lastFatal: Standing['cause'];
  #waits: string[] = [];
  #undos: { undone: string[]; failed: { name: string; error: { message: string } }[]; irreversible: [] } | undefined;

  constructor(id: string) {
    this.#id = id;
  }

  add(event: ShownEvent): void {
    const { type, at } = event;
    if (type === 'run.started' && this.#life) this.#endLife({ status: 'crashed' });
    // The days that a run spends parked would squeeze its work into a hairline.
    const activeMs = this.#life ? Math.max(at - (this.#lastAt ?? at), 0) : 0;
    this.#now = { ms: this.#now.ms + activeMs, order: this.#now.order + Number(ADVANCES.test(type)) };
    this.#lastAt = type === 'run.started' ? at : Math.max(at, this.#lastAt ?? at);
    if (type === 'run.started' || this.#lives.length === 0) this.#startLife(event);
    if (this.#life) Object.assign(this.#life, { end: this.#now, endedAt: this.#lastAt });

    if (event.kind === 'check') return;
    if (type.startsWith('breaker.')) this.#trackBreaker(event);
    this.#read(event);
    const ended = this.#book.add(event, this.#now);
    if (ended?.status === 'waiting') this.#waits.push(ended.name);
    if (ended) addSpend(this.#life?.spend ?? noSpend(), ended.usage);
  }

  #read(event: ShownEvent): void {
    const { type, component = '', error, message } = event;
    const life = this.#life;
    const lifeIndex = life && this.#lives.length - 1;
    const warn = (title: string, text?: string): void =>
      this.#findings.add({ kind: 'warning', title, text }, this.#book.indexOf(event.callId) ?? this.#book.latest);

    switch (type) {
      case 'call.started': {
        const call = this.#book.start(event, this.#now, lifeIndex);
        if (life && isCharged(call)) life.spend.calls++;
        if (life && call.again !== undefined) life.ranAgain++;
        return;
      }
      case 'call.replayed':
        if (life) life.replayed++;
        this.#book.replay(event, this.#now, lifeIndex);
        return;
      case 'retry.scheduled':
        this.#retries++;
        return;
      case 'write.in_doubt':
        // One that belongs to another run of the thread is named by the stop.
        if (event.first?.runId === undefined) this.#doubts.set(event.first?.callId ?? event.callId ?? '', component);
        return;
      case 'write.reconciled':
        this.#doubts.delete(event.callId ?? '');
        return;
      case 'call.fatal':
        this.#lastFatal = error && { component, reason: error.reason, status: error.status, message: error.message };
        return;
      case 'loop.detected':
        this.#lastLoop = { loop: event.kind, component: event.component };
        return;
      case 'budget.warning':
      case 'budget.overshot': {
        const { used = 0, max = 1, budgetId = 'run', limit } = event;
        const { heading } = explainCause({ budgetId, limit });
        const title = heading.replace(/reached$/, type === 'budget.warning' ? 'nearly reached' : 'passed');
        warn(title, `${Math.round((100 * used) / max)}% of it had been used.`);
        return;
      }
      case 'replay.diverged':
        warn('A resume went another way', `It passed over saved calls, starting with ${component}.`);
        return;
      case 'run.wrap_up_failed':
        warn('The wrap-up failed', toShown(error?.message));
        return;
      case 'undo.finished':
        this.#undos ??= { undone: [], failed: [], irreversible: [] };
        this.#undos.failed = this.#undos.failed.filter(({ name }) => name !== component);
        if (error) this.#undos.failed.push({ name: component, error });
        else this.#undos.undone.push(component);
        this.#rollBack(this.#undos);
        return;
      case 'run.rolled_back':
        this.#rollBack(event.rollback);
        return;
      case 'run.set_aside':
      case 'fleet.dead_letter':
        if (type === 'fleet.dead_letter' && event.reason !== 'set_aside') return;
        if (life) this.#endLife({ status: 'crashed' });
        this.#standing = { status: 'set_aside', message };
        return;
      case 'run.finished':
        this.#finish(event);
        return;
    }
  }

  #startLife(event: ShownEvent): void {
    const { at, type, resumed, limits } = event;
    const number = (this.#lives.at(-1)?.number ?? 0) + 1;
    if ((event.life ?? number) > number || (number === 1 && (resumed || type !== 'run.started'))) {
      this.#isPartial = true;
      this.#unsettled.unshift(this.#before);
    }
    const times = { start: this.#now, end: this.#now, startedAt: at, endedAt: at };
    const words = { label: '', tone: 'busy', cause: '', why: '' } as const;
    this.#life = { number: event.life ?? number, ...times, ...words, spend: noSpend(), replayed: 0, ranAgain: 0 };
    this.#lives.push(this.#life);
    this.#first ??= event;
    this.#limits = limits ?? this.#limits;
    this.#standing = OPEN;
    this.#stack = this.#lastLoop = this.#lastFatal = this.#undos = undefined;
    this.#waits = [];
    this.#doubts.clear();
  }

  /** An all-or-nothing run rolls back before it reports its end. Any other is rolled back later, from outside. */
  #rollBack(rollback: Standing['rollback']): void {
    this.#standing = { ...this.#standing, status: this.#life ? OPEN.status : 'rolled_back', rollback };
  }

  #finish({ status = 'completed', reason, message, error, usage, ...event }: ShownEvent): void {
    if (!this.#life) return;
    const { rollback } = this.#standing;
    const fatal = message?.endsWith(`: ${this.#lastFatal?.message}`) ? this.#lastFatal : undefined;
    const cause = event.cause ?? (reason === 'loop' ? this.#lastLoop : fatal);
    const waitingFor = event.waitingFor ?? (reason === 'waiting' ? this.#waits : undefined);
    const ending = { status, reason, message: message ?? error?.message, cause, waitingFor, resumeAt: event.resumeAt };
    this.#settle(usage);
    this.#stack = toShown(error?.stack);
    this.#endLife(ending, error);
    this.#unsettled = [];
    if (rollback) {
      this.#standing = { ...ending, status: 'rolled_back', rollback };
      Object.assign(this.#lives.at(-1) as Life, this.#wordsFor(this.#standing));
    }
  }

  #settle(usage: ShownEvent['usage'] = {}): void {
    const spends = this.#lives.map(({ spend }) => spend);
    reconcile([this.#before, ...spends], [...this.#unsettled, ...spends.slice(-1)], usage);
    this.#retries = usage.retries ?? this.#retries;
  }

  #wordsFor(standing: Standing): Pick<Life, 'label' | 'tone' | 'cause' | 'why'> {
    const { label, tone, cause, why } = explainRun({ ...standing, id: this.#id });
    // The ending of a life is told in the past, when something has resumed it.
    return { label, tone, cause, why: standing.status === 'crashed' ? 'Its process died.' : why };
  }

  #endLife(standing: Standing, error?: ShownEvent['error']): void {
    const life = this.#life as Life;
    const { status, reason, message = '', cause } = standing;
    Object.assign(life, this.#wordsFor(standing));
    if (life.tone === 'failed' || reason === 'unavailable') {
      const blamed = this.#book.blame(reason, error ?? { message: `${message} ${cause?.message}` });
      life.place = blamed ?? this.#book.latest;
      if (blamed === undefined) this.#findings.add({ kind: 'failure', title: life.cause, text: life.why }, life.place);
    }
    this.#book.endLife(this.#now, status === 'running' ? 'running' : 'cut_off');
    for (const period of this.#openBreakers.values()) period.end = this.#now;
    this.#openBreakers.clear();
    this.#unsettled.unshift(life.spend);
    this.#standing = standing;
    this.#life = undefined;
  }

  #trackBreaker({ type, component = '', key, callId, error }: ShownEvent): void {
    const id = JSON.stringify([component, key]);
    const open = this.#openBreakers.get(id);
    if (type === 'breaker.closed' || type === 'breaker.half_opened') {
      if (open) open.end = this.#now;
      this.#openBreakers.delete(id);
    } else if (!open) {
      // A refusal counts too, as it may have been another run that opened the breaker.
      const period = { component, start: this.#now, end: this.#now };
      this.#breakers.push(period);
      this.#openBreakers.set(id, period);
      const sighting = {
        kind: 'breaker',
        title: `${component}: breaker open`,
        text: error && toTrouble(component, error).message,
      } as const;
      // A breaker is shared, so its own events name no call.
      const last = this.#book.calls.findLastIndex(({ name }) => name === component);
      this.#findings.add(sighting, this.#book.indexOf(callId) ?? (last < 0 ? this.#book.latest : last));
    }
  }

  finish({ standing: stored, usage: used, storeFlags }: Known): Account {
    const [id, lives, { calls }] = [this.#id, this.#lives, this.#book];
    this.#settle(used);
    if (this.#life) this.#endLife(stored ?? OPEN);
    const inDoubt = [...this.#doubts].map(([callId, name]) => ({ name, callId }));
    const standing = stored ?? { ...this.#standing, inDoubt };
    const explanation = explainRun({ ...standing, id }, { storeFlags });
    const loops = this.#book.loops.finish(this.#findings);
    const failedUndo = calls.findIndex(({ undo }) => undo === 'failed');
    const endedBadly = explanation.tone !== 'good' && explanation.tone !== 'busy';
    const place = endedBadly ? (failedUndo < 0 ? lives.at(-1)?.place : failedUndo) : undefined;
    const findings = this.#findings.list(place);
    const failures = findings.reduce((sum, { kind, count }) => sum + (kind === 'failure' ? count : 0), 0);
    const usage = { ...totalOf(lives, this.#before), retries: this.#retries };
    const first = this.#first as ShownEvent;
    return {
      ...explanation,
      ...(standing.status === 'completed' && withHistory(lives, failures)),
      id,
      key: id,
      title: first.title,
      status: standing.status,
      source: 'trace',
      gaps: this.#isPartial
        ? ['Part of the run is not on record here. Its spend is in the total, and in no life.']
        : [],
      tenant: first.tenant,
      startedAt: first.at,
      isTimed: true,
      end: this.#now,
      place,
      stack: endedBadly ? this.#stack : undefined,
      input: first.input,
      limits: this.#limits,
      usage,
      failures,
      lives,
      interventions: [],
      calls,
      findings,
      spend: spendLines(calls, usage),
      loops,
      breakers: this.#breakers,
    };
  }
}

/** A run that got to its end the hard way must not look like one that had no trouble. */
function withHistory(lives: Life[], failures: number): Pick<Account, 'label' | 'why'> {
  const earlier = lives.slice(0, -1);
  const causes = [...new Set(earlier.map(({ cause }) => cause))];
  const times = (lives.at(-1)?.number ?? 1) - 1;
  const stops = times > 0 ? ` after ${counted(times, 'stop')}` : '';
  const failed = failures > 0 ? ` It met ${counted(failures, 'failure')} on the way.` : '';
  const listed =
    causes.length > 0 ? ` (${causes.slice(0, 3).join('; ')}${causes.length > 3 ? '; and others' : ''})` : '';
  return { label: `Completed${stops}`, why: `It ran to its end${stops}${listed}.${failed}` };
}

/** The account of one run, from its events as `RunSorter` gives them. There must be at least one. */
export function eventAccount(id: string, events: readonly ShownEvent[], known: Known = {}): Account {
  const reader = new RunReader(id);
  for (const event of events) reader.add(event);
  return reader.finish(known);
}
