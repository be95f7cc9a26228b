import { add, NAME_OF, shown, type Tally, UNITS, type Unit } from './amount.ts';
import { type Books, heldOn } from './books.ts';
import { type BudgetError, refusal } from './budget-error.ts';
import type { AccountRecord, HoldRecord } from './ledger.ts';
import { keptBack, limitOf } from './limits.ts';
import { renewsAt } from './period.ts';

/** What a caller asks to spend or hold. */
export interface Claim {
  amount: Tally;
  /** It may use what is kept back. */
  final?: boolean;
  /** It is for a model call, so a last call to sum up may be as large. */
  isModelCall?: boolean;
  /** These units of `amount` are a guess, which the model's last use in this tree replaces. */
  guess?: { model: string; units: readonly Unit[] };
  /** On top of `amount`: as many steps, from `least` to `most`, as the budget can pay for. */
  stretch?: {
    step: Tally;
    least: number;
    most: number;
    /** How much of those steps is held. Below 1, claims side by side can pass a limit. Default: 1. */
    heldShare?: number;
  };
}

/** What the caller's process knows about the holds in its way. */
export interface Outlook {
  /** It belongs to a call that encloses the caller, so it cannot settle first. */
  encloses(hold: HoldRecord): boolean;
  /** Waiting for it might never end. */
  isStuck(hold: HoldRecord): boolean;
}

export interface Grant {
  amount: Tally;
  steps: number;
  blind: boolean;
  /** The claim's guess stood, as the model had not been used in this tree. */
  isGuess?: boolean;
}

/** `error` is what the caller gets: at once, or if it gives up waiting. */
export type Admission = { is: 'granted'; grant: Grant } | { is: 'refused' | 'blocked'; error: BudgetError };

/** One unit that one account limits. */
interface Line {
  account: AccountRecord;
  unit: Unit;
  limit: number;
  spent: number;
  keptBack: number;
  /** What the caller could have if every other hold came to nothing. */
  room: number;
}

/** Judges a claim against every account on its path at once. Changes nothing. */
export function admit(books: Books, claim: Claim, outlook: Outlook): Admission {
  const closed = books.accounts.find((account) => account.revoked || isTooLate(account, claim));
  if (closed) return { is: 'refused', error: closed.revoked ? revoked(closed.id) : outOfTime(closed) };

  const lines = linesOf(books, claim, outlook);
  const grant = sized(books, claim, lines);
  const wanted = ({ unit }: Line): number => grant.amount[unit];

  const short = lines.find((line) => line.spent > line.limit || (wanted(line) > 0 && wanted(line) > line.room));
  if (short) return { is: 'refused', error: shortOf(short, wanted(short)) };

  if (books.holds.length === 0) return { is: 'granted', grant };

  for (const line of lines) {
    if (wanted(line) === 0) continue;
    const others = books.holds.filter(
      (hold) => hold.amount[line.unit] > 0 && hold.path.includes(line.account.id) && !outlook.encloses(hold),
    );
    const held = heldOn(line.account.id, others)[line.unit];
    const moving = others.filter((hold) => !outlook.isStuck(hold));
    const crowded = wanted(line) > line.room - held;
    // Calls of unknown size go one at a time: any number of guesses would fit side by side.
    if (crowded || (grant.blind && moving.some((hold) => hold.blind))) {
      return { is: moving.length > 0 ? 'blocked' : 'refused', error: shortOf(line, wanted(line), held) };
    }
  }
  return { is: 'granted', grant };
}

function isTooLate({ limits, timeMs }: AccountRecord, { final }: Claim): boolean {
  return timeMs >= (limits.timeMs ?? Infinity) && !(final && limits.keepBack);
}

function linesOf(books: Books, claim: Claim, outlook: Outlook): Line[] {
  const enclosing = books.holds.filter(outlook.encloses);
  const lines: Line[] = [];
  for (const account of books.accounts) {
    for (const unit of UNITS) {
      const limit = limitOf(account.limits, unit);
      if (limit === Infinity) continue;
      const spent = books.spent(account)[unit];
      const kept = claim.final ? 0 : keptBack(account.limits, unit, largestModelCall(books, claim, unit));
      const room = limit - kept - spent - heldOn(account.id, enclosing)[unit];
      lines.push({ account, unit, limit, spent, keptBack: kept, room });
    }
  }
  return lines;
}

function largestModelCall(books: Books, { amount, guess, isModelCall }: Claim, unit: Unit): number {
  const stated = isModelCall && !guess?.units.includes(unit) ? amount[unit] : 0;
  return books.root.lastUse?.reduce((most, [, used]) => Math.max(most, used[unit]), stated) ?? stated;
}

function sized(books: Books, { amount, guess, stretch }: Claim, lines: Line[]): Grant {
  const room = (unit: Unit): number => Math.min(...lines.filter((line) => line.unit === unit).map((line) => line.room));
  if (stretch) {
    const { step, least, most, heldShare = 1 } = stretch;
    const paidFor = UNITS.filter((unit) => step[unit] > 0).map((unit) => (room(unit) - amount[unit]) / step[unit]);
    const steps = Math.max(least, Math.floor(Math.min(most, ...paidFor)));
    // A claim that cannot pay for its least is refused, however little it would hold.
    const held = Math.min(...paidFor) < least ? steps : Math.ceil(steps * heldShare);
    return { amount: add(amount, step, held), steps, blind: false };
  }
  if (!guess) return { amount, steps: 0, blind: false };

  const last = books.lastUse(guess.model);
  const filled = { ...amount };
  // A mere guess is no ground for a refusal while anything is left.
  for (const unit of guess.units) filled[unit] = last?.[unit] ?? Math.max(1, Math.min(amount[unit], room(unit)));
  return {
    amount: filled,
    steps: 0,
    isGuess: !last,
    blind: !last && guess.units.some((unit) => room(unit) < Infinity),
  };
}

function shortOf({ account, unit, limit, spent, keptBack, room }: Line, wanted: number, heldByOthers = 0): BudgetError {
  const show = (count: number): string => `${unit === 'nanoUsd' ? '$' : ''}${shown(unit, count)}`;
  const held = limit - keptBack - spent - room + heldByOthers;
  const facts = [
    `${show(spent)} of ${show(limit)} spent`,
    held > 0 && `${show(held)} held by calls that have not finished`,
    keptBack > 0 && `${show(keptBack)} kept back`,
    wanted > 0 && `${show(wanted)} needed`,
  ];
  const what = unit === 'nanoUsd' ? 'money' : unit;
  const renewal = renewsAt(account);
  const until = renewal === undefined ? '' : `. It starts again at ${new Date(renewal).toISOString()}`;
  return refusal(account.id, NAME_OF[unit], `is out of ${what}: ${facts.filter(Boolean).join(', ')}${until}`);
}

export const revoked = (id: string): BudgetError => refusal(id, 'revoked', 'has been revoked');

export function outOfTime({ id, limits }: Pick<AccountRecord, 'id' | 'limits'>): BudgetError {
  return refusal(id, 'timeMs', `is out of time: its limit is ${limits.timeMs} ms`);
}
