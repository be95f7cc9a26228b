import type { Account, Call } from '../../src/account/account.ts';
import { badgesOf, statusOf } from './call-looks.ts';
import type { Scope } from './choice.tsx';

const texts = new WeakMap<Call, string>();

function textOf(call: Call): string {
  let text = texts.get(call);
  if (text === undefined) {
    const { name, agent, kind, model, servedBy, input, value, notes = [], errors = [], attempts = [] } = call;
    const troubles = [...errors, ...attempts.map(({ error }) => error)].map(
      (one) => one && `${one.name} ${one.message}`,
    );
    const parts = [name, agent, kind, statusOf(call), badgesOf(call), model, servedBy, input, value, notes, troubles];
    text = parts.join('\n').toLowerCase();
    texts.set(call, text);
  }
  return text;
}

/** The indexes of the calls within `scope` that have every word of `query`. A word may be a call's number or id. */
export function search(account: Account, query: string, scope: Scope | undefined): number[] {
  const isWithin = scope?.within(account);
  const words = query.split(/\s+/).filter(Boolean);
  const tests = words.map((word) => {
    const lower = word.toLowerCase();
    return (call: Call, index: number) => textOf(call).includes(lower) || call.key === word || `#${index}` === word;
  });
  const found: number[] = [];
  for (const [index, call] of account.calls.entries()) {
    if (isWithin?.(call, index) !== false && tests.every((test) => test(call, index))) found.push(index);
  }
  return found;
}
