import type { StopCause } from '@evenkeel/core';
import { causeInMessage } from './cause-in-message.ts';
import { AT_THE_GATE, ERRORS, LIMITS, LOOPS, lookUp } from './wording.ts';

export interface CauseExplanation {
  /** A few words that name no run and no component, such as `key refused (401)`. */
  name: string;
  /** The name with its component, such as `chat: key refused (401)`. */
  heading: string;
  /** A sentence or two. They may quote a tool, so show them only as text. */
  why: string;
  /** What a person can do about it. */
  advice: string;
}

export const sentence = (text: string): string => (/[\p{L}\p{N}'")]$/u.test(text) ? `${text}.` : text);

type Words = Omit<CauseExplanation, 'heading'>;

function explainLoop({ loop, component = 'a tool' }: StopCause): Words {
  const seen = lookUp(LOOPS, loop)?.replace('$', () => component) ?? 'kept working without learning anything new';
  return {
    name: 'loop',
    why: `The agent ${seen}.`,
    advice: 'Fix the prompt or the tool. If the repetition is meant, give the tool more `loop.patience`.',
  };
}

function explainBudget({ budgetId, limit, message = '' }: StopCause): Words {
  if (message.includes('no price is known'))
    return { name: 'no price known', why: message, advice: 'Give the model a `price`, or the keel a `defaultPrice`.' };
  if (limit === 'revoked') return { name: 'budget revoked', why: message, advice: 'Give it another budget.' };
  if (limit === 'parent') return { name: 'parent budget missing', why: message, advice: 'Pass `budget.parent` again.' };
  const name = lookUp(LIMITS, limit) ?? 'budget';
  const whose = budgetId === 'run' ? `the run's ${name}` : `the ${name} of budget ${JSON.stringify(budgetId)}`;
  return { name: `${name} reached`, why: message || `It reached ${whose}.`, advice: `Raise ${whose}.` };
}

function explainError({ component, reason = 'unknown', status: given, message = '' }: StopCause): Words {
  const known = message.includes('evenkeel budget exceeded') ? AT_THE_GATE : lookUp(ERRORS, reason);
  const wording = known ?? { ...ERRORS.unknown, name: reason.replaceAll('_', ' ') };
  // A saved error has its status only in its message.
  const [lead = '', status = given] = /^HTTP (\d{3}): /.exec(message) ?? [];
  const name = status ? `${wording.name} (${status})` : wording.name;
  const said = message.slice(lead.length);
  const why = `${component ?? 'A call'} failed: ${name}.${said ? ` ${sentence(said)}` : ''}`;
  return { name, why, advice: wording.advice };
}

/**
 * Puts an error, a budget's refusal or a loop into words for a person. An error's `suggestion` is for the model.
 *
 * @example
 * explainCause({ component: 'chat', reason: 'auth', status: 401 }).advice; // 'Replace or renew its key.'
 */
export function explainCause(given: StopCause): CauseExplanation {
  // As an error, a refusal names its budget only in its message.
  const refusal = given.reason === 'budget' && given.budgetId === undefined ? causeInMessage(given.message) : given;
  const isRefusal = refusal.budgetId !== undefined;
  const words = isRefusal
    ? explainBudget(refusal)
    : given.loop === undefined
      ? explainError(given)
      : explainLoop(given);
  // Which call a budget happened to refuse says nothing of the cause.
  const component = isRefusal ? undefined : given.component;
  const heading = component ? `${component}: ${words.name}` : words.name.replace(/^./, (first) => first.toUpperCase());
  return { ...words, heading };
}
