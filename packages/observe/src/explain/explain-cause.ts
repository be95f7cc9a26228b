import type { StopCause } from '@evenkeel/core';
import { ERRORS, LIMITS, LOOPS, lookUp } from './wording.ts';

export interface CauseExplanation {
  /** A few words that name no run and no component, such as `key refused (401)`. */
  name: string;
  /** A sentence or two. They may quote a tool, so show them only as text. */
  why: string;
  /** What a person can do about it. */
  advice: string;
}

export const sentence = (text: string): string => (/[\p{L}\p{N}'")]$/u.test(text) ? `${text}.` : text);

function explainLoop({ loop, component = 'a tool' }: StopCause): CauseExplanation {
  const seen = lookUp(LOOPS, loop)?.replace('$', () => component) ?? 'kept working without learning anything new';
  return {
    name: 'loop',
    why: `The agent ${seen}.`,
    advice: 'Fix the prompt or the tool. If the repetition is meant, give the tool more `loop.patience`.',
  };
}

function explainBudget({ budgetId, limit, message = '' }: StopCause): CauseExplanation {
  if (message.includes('no price is known'))
    return { name: 'no price known', why: message, advice: 'Give the model a `price`, or the keel a `defaultPrice`.' };
  if (limit === 'revoked') return { name: 'budget revoked', why: message, advice: 'Give it another budget.' };
  const name = lookUp(LIMITS, limit) ?? 'budget';
  const whose = budgetId === 'run' ? `the run's ${name}` : `the ${name} of budget ${JSON.stringify(budgetId)}`;
  return { name: `${name} reached`, why: message || `It reached ${whose}.`, advice: `Raise ${whose}.` };
}

/**
 * Puts an error, a budget's refusal or a loop into words for a person. An error's `suggestion` is for the model.
 *
 * @example
 * explainCause({ component: 'chat', reason: 'auth', status: 401 }).advice; // 'Replace or renew its key.'
 */
export function explainCause(cause: StopCause): CauseExplanation {
  if (cause.loop !== undefined) return explainLoop(cause);
  if (cause.budgetId !== undefined) return explainBudget(cause);
  const { component, reason = 'unknown', status, message } = cause;
  const wording = lookUp(ERRORS, reason) ?? { ...ERRORS.unknown, name: reason.replaceAll('_', ' ') };
  const name = status ? `${wording.name} (${status})` : wording.name;
  const why = `${component ?? 'A call'} failed: ${name}.${message ? ` ${sentence(message)}` : ''}`;
  return { name, why, advice: wording.advice };
}
