import { AgentError, type Call, is, type Layer, type StateKey } from '@evenkeel/core';
import { BUDGET, isParent } from './agent-budget.ts';
import { type Amount, toTally } from './amount.ts';
import type { Budget, Hold, ReserveOptions } from './budget.ts';
import { nodeOf } from './create-budget.ts';
import { guessTokens } from './guess-tokens.ts';
import { LIMIT_RULES } from './limits.ts';
import { createMeter } from './meter.ts';
import { type Charge, METER_CHECKS, type MeterOptions } from './meter-options.ts';
import { spendClaim } from './reserve.ts';

interface Payer {
  budget: Budget;
  final: boolean;
  /** One for each run, since a run that is started inside a call has a ledger of its own. */
  holdKey: object;
}

const PAYER: StateKey<Payer> = {
  per: 'agent',
  create: (agent) => ({
    budget: agent.state(BUDGET),
    final: agent.isWrappingUp,
    holdKey: agent.parent?.state(PAYER).holdKey ?? {},
  }),
};

const reserveOptions = (call: Call, { final, holdKey }: Payer): ReserveOptions => ({
  signal: call.signal,
  within: call.carried<Hold>(holdKey),
  final,
});

const ONE_CALL = toTally({ calls: 1 });

const budget = is.shape({ ...LIMIT_RULES, parent: isParent });

/** The calls that an outage cut off. Each was counted then, so a run that is resumed again and again does not pay again. */
const PARKED: StateKey<{ noteIfParked(id: string): void; take(id: string): boolean }> = {
  per: 'agent',
  create: (agent) => ({
    noteIfParked(id: string): void {
      if (agent.stopReason === 'unavailable') agent.setNote(`parked:${id}`, true);
    },
    take(id: string): boolean {
      const wasParked = agent.epoch > 0 && agent.getNote(`parked:${id}`) === true;
      if (wasParked) agent.setNote(`parked:${id}`, false);
      return wasParked;
    },
  }),
};

/** Counts a call against the budget: once, however many attempts it takes. */
export const callCountLayer: Layer = {
  name: 'call count',
  options: { keel: { budget }, run: { budget }, agent: { budget: is.shape(LIMIT_RULES) } },
  bind: () => async (call, next) => {
    // A write whose intent is saved was counted when the model first asked for it.
    if (call.effect.happened !== 'no') return next(call);
    const payer = call.state(PAYER);
    const parked = call.state(PARKED);
    try {
      if (!parked.take(call.id))
        await spendClaim(nodeOf(payer.budget), { amount: ONE_CALL, final: payer.final }, reserveOptions(call, payer));
    } catch (error) {
      if (error instanceof AgentError && error.kind === 'fatal') call.halt('budget', error.message, error);
      throw error;
    }
    try {
      return await next(call);
    } catch (error) {
      parked.noteIfParked(call.id);
      throw error;
    }
  },
};

/** Sets aside what an attempt may cost, and then charges what it did. */
export const holdLayer: Layer<MeterOptions> = {
  name: 'budget hold',
  options: {
    ...METER_CHECKS,
    keel: { defaultPrice: METER_CHECKS.model.defaultPrice },
    toolFallback: METER_CHECKS.tool,
    modelFallback: METER_CHECKS.model,
  },
  bind({ kind, name, options, inherited, keel }) {
    const { model, provider, price, estimate, usage, cost } = options;
    const defaultPrice = options.defaultPrice ?? inherited.defaultPrice ?? keel.options.defaultPrice;
    if (kind === 'tool' && !cost) return undefined;
    const meter = createMeter({ model, provider, price, defaultPrice, estimate, usage, cost }, kind, name);
    return (call, next) => {
      const payer = call.state(PAYER);
      const onUsage = (charge: Charge): void => addUsage(call, charge);
      const send = (hold: Hold | undefined): Promise<unknown> => next(hold ? call.carry(payer.holdKey, hold) : call);
      return meter.charge(payer.budget, call.input, send, { ...reserveOptions(call, payer), onUsage });
    };
  },
};

function addUsage({ report }: Call, charge: Charge): void {
  const sum = { ...report.usage };
  for (const [unit, used] of Object.entries(charge)) {
    sum[unit] = typeof used === 'number' ? used + Number(sum[unit] ?? 0) : (used ?? sum[unit]);
  }
  report.usage = sum;
}

/**
 * Charges a judge beside `call`: one call, and the usage that it reports or else a guess at its tokens. A judge that
 * calls a guarded model is charged by that model instead.
 */
export function chargeJudge<Question, Answer>(
  judge: (question: Question, context: { signal: AbortSignal }) => Answer | Promise<Answer>,
): (question: Question, call: Call) => Promise<Answer> {
  let lastUsage: Amount | undefined;
  return async (question, call) => {
    const payer = call.state(PAYER);
    const guess = { calls: 1, tokens: guessTokens(String(question)) };
    const hold = await payer.budget.reserve({ ...guess, ...lastUsage }, reserveOptions(call, payer));
    let isChargedInside = false;
    const onGuardedCall = (): void => {
      isChargedInside = true;
    };
    try {
      const answer = await call
        .carry(payer.holdKey, hold)
        .aside(() => judge(question, { signal: call.signal }), onGuardedCall);
      lastUsage = (answer as { usage?: Amount } | undefined)?.usage;
      return answer;
    } finally {
      await (isChargedInside ? hold.release() : hold.settle(lastUsage));
    }
  };
}
