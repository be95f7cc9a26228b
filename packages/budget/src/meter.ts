import { checkOptions, checkValue, is } from '@evenkeel/core';
import { classify } from '@evenkeel/errors';
import { isUsd, NOTHING, toTally } from './amount.ts';
import type { Budget, Hold } from './budget.ts';
import type { BudgetError } from './budget-error.ts';
import type { BudgetNode } from './budget-node.ts';
import { loadCatalogue } from './catalogue.ts';
import { nodeOf } from './create-budget.ts';
import { endingOf } from './ending-of.ts';
import type { OpenHold } from './hold.ts';
import { type Charge, type ChargeOptions, METER_CHECKS, type MeterOptions } from './meter-options.ts';
import { ModelCall } from './model-call.ts';
import { unpriced } from './pricing.ts';
import { reserveClaim } from './reserve.ts';
import type { Ending } from './usage.ts';
import { watchStream } from './watch-stream.ts';

export interface Meter<Input = unknown> {
  /**
   * Makes one attempt: holds its tokens and money, runs `fn`, and settles. A stream is settled when it ends.
   * It does not count a call; `budget.spend({ calls: 1 })` does.
   */
  charge<Reply>(budget: Budget, input: Input, fn: Attempt<Reply>, options?: ChargeOptions): Promise<Reply>;
}

type Attempt<Reply> = (hold: Hold | undefined) => Reply | Promise<Reply>;

/**
 * Charges the calls of one model or tool to any budget.
 * `name` keeps apart the last usage of models whose inputs do not name them.
 */
export function createMeter<Input = unknown, Reply = unknown>(
  options: MeterOptions<Input, Reply> = {},
  kind: 'model' | 'tool' = 'model',
  name = '',
): Meter<Input> {
  checkOptions('createMeter', options, { ...METER_CHECKS.model, ...METER_CHECKS.tool });
  checkValue('createMeter', 'kind', kind, is.oneOf('model', 'tool'));
  const charge = kind === 'model' ? chargeModel : chargeTool;
  const meter = { options: options as MeterOptions, name };
  return { charge: (budget, input, fn, call = {}) => charge(meter, nodeOf(budget), input, fn, call) };
}

const NO_PRICE_REMEDY =
  'Set `price: { inputPerMillion, outputPerMillion }` on the model, or `defaultPrice` in the same shape for any model ' +
  'that is not listed. If it is listed under another name, set `model` and `provider`';

interface Settings {
  options: MeterOptions;
  name: string;
}

async function chargeTool<Reply>(
  { options: { cost = 0 } }: Settings,
  budget: BudgetNode,
  input: unknown,
  fn: Attempt<Reply>,
  options: ChargeOptions,
): Promise<Reply> {
  const usd = typeof cost === 'function' ? cost(input) : cost;
  if (usd === 0) return fn(undefined);
  checkValue('cost', 'the result', usd, isUsd);
  const { hold } = await reserveClaim(budget, { amount: toTally({ usd }), final: options.final }, options);
  let isFree = false;
  try {
    return await fn(hold);
  } catch (thrown) {
    isFree = classify(thrown).noEffect;
    throw thrown;
  } finally {
    await settle(hold, isFree ? undefined : { tokens: 0, usd }, options);
  }
}

async function chargeModel<Reply>(
  meter: Settings,
  budget: BudgetNode,
  input: unknown,
  fn: Attempt<Reply>,
  options: ChargeOptions,
): Promise<Reply> {
  const loading = meter.options.price ? undefined : loadCatalogue();
  if (loading) await loading;
  const call = new ModelCall(meter.options, meter.name, input);
  const payer = budget.limitedBy('usd');
  const noPrice = (payerId: string, model: string | undefined): BudgetError =>
    budget.refuse(unpriced(payerId, model, NO_PRICE_REMEDY));
  if (payer && !call.canBePriced()) throw noPrice(payer.id, call.model);

  const key = `${meter.name}:${call.model ?? ''}`;
  const claim = call.claim(key, Boolean(payer ?? budget.limitedBy('tokens')));
  const { hold } = await reserveClaim(budget, { ...claim, isModelCall: true, final: options.final }, options);

  const finish = async (ending: Ending): Promise<void> => {
    const bill = call.bill(hold.amount, ending);
    if (!bill) return settle(hold, undefined, options);
    const { size, isEstimate, ended, fault } = bill;
    const { parts: _parts, statedUsd: _statedUsd, usd = 0, usdUnknown, ...counts } = size;
    const charge = { ...counts, usd, ...(usdUnknown && { usdUnknown }) };
    if (fault) budget.emit({ type: 'budget.unsettled', budgetId: budget.id, message: classify(fault).message });
    if (isEstimate) budget.emit({ type: 'budget.estimated', budgetId: budget.id, tokens: charge.tokens, usd });
    // A call that was cut short says nothing of what the next will use.
    await settle(hold, charge, options, ended === 'done' ? key : undefined);
    // A reader that stops early each time must not get an unpriced model for nothing, either.
    const needsPrice = ended === 'done' || (ended === 'cut' && size.model);
    if (payer && size.usd === undefined && needsPrice) throw noPrice(payer.id, size.model);
  };

  let reply: Reply;
  try {
    reply = await fn(hold);
  } catch (thrown) {
    await finish(endingOf(thrown)).catch(() => {});
    throw thrown;
  }

  const watched = watchStream(reply, hold, (chunk) => call.read(chunk, 'chunk'), finish);
  if (watched) return watched;
  call.read(reply, 'reply');
  await finish('done');
  return reply;
}

/** A failing ledger or listener must not cost the caller a reply that has been paid for. */
async function settle(
  hold: OpenHold,
  charge: Charge | undefined,
  options: ChargeOptions,
  model?: string,
): Promise<void> {
  const unsettled = (error: unknown): void =>
    hold.budget.emit({ type: 'budget.unsettled', budgetId: hold.budget.id, message: classify(error).message });
  await hold.close(charge ? toTally(charge) : NOTHING, { model, usdUnknown: charge?.usdUnknown }).catch(unsettled);
  try {
    if (charge) options.onUsage?.(charge);
  } catch {
    // As with any listener.
  }
}
