import { checkOptions, checkValue, is } from '@evenkeel/core';

/** Retries shared by every call that is given it, so that an outage cannot multiply a task's requests. */
export interface RetryAllowance {
  /** Retries left. */
  readonly remaining: number;
  /** Takes one retry. False when none is left. */
  take(): boolean;
  /** Gives back a retry that was taken and never made. */
  refund(): void;
  /** Records a success. */
  credit(): void;
  /** Plain JSON, for the `state` option. */
  snapshot(): AllowanceState;
}

export interface AllowanceState {
  version: 1;
  spent: number;
  /** Successes toward the next retry earned back. */
  successes: number;
}

export interface AllowanceOptions {
  /** If true, successes never earn a retry back. Default: false. */
  hardCap?: boolean;
  /** A snapshot to carry on from. */
  state?: AllowanceState;
}

const SUCCESSES_PER_RETRY = 10;

const isCount = (value: unknown): boolean => Number.isInteger(value) && (value as number) >= 0;
const CHECKS = {
  hardCap: is.boolean,
  state: is.check('a version 1 snapshot of an allowance', (value) => {
    const state = value as Partial<AllowanceState> | null;
    return state?.version === 1 && isCount(state.spent) && isCount(state.successes);
  }),
};

/** An allowance of `size` retries. Ten successes earn one back, up to that size. */
export function createRetryAllowance(size: number, options: AllowanceOptions = {}): RetryAllowance {
  checkValue('createRetryAllowance', 'size', size, is.integer(0));
  checkOptions('createRetryAllowance', options, CHECKS);
  const { hardCap, state } = options;
  let spent = state?.spent ?? 0;
  let successes = state?.successes ?? 0;

  return {
    get remaining(): number {
      return Math.max(0, size - spent);
    },
    take(): boolean {
      if (spent >= size) return false;
      spent++;
      return true;
    },
    refund(): void {
      if (spent > 0) spent--;
    },
    credit(): void {
      if (hardCap || spent === 0 || ++successes < SUCCESSES_PER_RETRY) return;
      successes = 0;
      spent--;
    },
    snapshot: (): AllowanceState => ({ version: 1, spent, successes }),
  };
}
