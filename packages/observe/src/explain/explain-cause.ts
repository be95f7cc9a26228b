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
  /** What the error itself said, without what `name` repeats. Empty for a loop. */
  said: string;
  /** What a person can do about it. */
  advice: string;
}

const capitalised = (text: string): string => text.replace(/^./, (first) => first.toUpperCase());
export const sentence = (text: string): string => (/[\p{L}\p{N}'")]$/u.test(text) ? `${text}.` : text);

/** `subject` is what a heading starts with. */
type Words = Omit<CauseExplanation, 'heading'> & { subject?: string };

/** A sub-agent's budget is known by its name and the key of its call. */
const CALL_KEY = /#[\w-]{22}-\d+/;

function explainLoop({ loop, component }: StopCause): Words {
  const seen =
    lookUp(LOOPS, loop)?.replace('$', () => component ?? 'a tool') ?? 'kept working without learning anything new';
  return {
    name: 'loop',
    subject: component,
    said: '',
    why: `The agent ${seen}.`,
    advice: 'Fix the prompt or the tool. If the repetition is meant, give the tool more `loop.patience`.',
  };
}

function explainBudget({ budgetId = '', limit, message = '' }: StopCause): Words {
  const said = message.replace(CALL_KEY, '');
  const words = (name: string, advice: string): Words => ({ name, why: said, said, advice });
  if (said.includes('no price is known'))
    return words('no price known', 'Give the model a `price`, or the keel a `defaultPrice`.');
  if (limit === 'revoked') return words('budget revoked', 'Give it another budget.');
  if (limit === 'parent') return words('parent budget missing', 'Pass `budget.parent` again.');
  const name = lookUp(LIMITS, limit) ?? 'budget';
  const owner = `${CALL_KEY.test(budgetId) ? 'sub-agent' : 'budget'} ${JSON.stringify(budgetId.replace(CALL_KEY, ''))}`;
  const whose = budgetId === 'run' ? `the run's ${name}` : `the ${name} of ${owner}`;
  // Which call a budget happened to refuse says nothing of the cause. Whose budget it is decides the remedy.
  const subject = budgetId === 'run' ? undefined : capitalised(owner);
  return { ...words(`${name} reached`, `Raise ${whose}.`), subject, why: said || `It reached ${whose}.` };
}

function explainError({ component, reason = 'unknown', status: given, message = '' }: StopCause): Words {
  const known = message.includes('evenkeel budget exceeded') ? AT_THE_GATE : lookUp(ERRORS, reason);
  const wording = known ?? { ...ERRORS.unknown, name: reason.replaceAll('_', ' ') };
  // A saved error has its status only in its message.
  const [lead = '', status = given] = /^HTTP (\d{3}): /.exec(message) ?? [];
  const name = status ? `${wording.name} (${status})` : wording.name;
  // Some SDKs begin their own message with the status.
  const said = message.slice(message.startsWith(`${status} `) ? `${status} `.length : lead.length);
  const why = `${component ?? 'A call'} failed: ${name}.${said ? ` ${sentence(said)}` : ''}`;
  return { name, why, said, advice: wording.advice, subject: component };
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
  const explain = given.loop === undefined ? explainError : explainLoop;
  const { subject, ...words } = refusal.budgetId === undefined ? explain(given) : explainBudget(refusal);
  return { ...words, heading: subject ? `${subject}: ${words.name}` : capitalised(words.name) };
}
