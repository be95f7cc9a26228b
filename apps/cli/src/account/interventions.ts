import { cutText } from '@evenkeel/core';
import type { RunDetails } from '@evenkeel/runtime';
import type { Intervention } from './account.ts';
import { counted, dollars, duration } from './format.ts';

type Details = Record<string, unknown>;

const MAX_VALUE_CHARS = 200;
const AMOUNTS: Record<string, (amount: number) => string> = {
  usd: dollars,
  tokens: (tokens) => counted(tokens, 'token'),
  calls: (calls) => counted(calls, 'call'),
  timeMs: duration,
};

const quote = (value: unknown): string => cutText(JSON.stringify(value) ?? 'nothing', MAX_VALUE_CHARS);

function inWords(type: string, details: Details, nameOf: (call: unknown) => unknown): string {
  const { message, name, value, call, done, from } = details;
  switch (type) {
    case 'retry':
      return 'Handed it back to the workers';
    case 'cancel':
      return message === undefined ? 'Cancelled it' : `Cancelled it: ${message}`;
    case 'answer':
      return `Answered ${name} with ${quote(value)}`;
    case 'topUp': {
      const added = Object.entries(AMOUNTS).flatMap(([unit, show]) =>
        details[unit] ? show(Number(details[unit])) : [],
      );
      return `Added ${added.join(' and ')} to its budget`;
    }
    case 'resolve':
      return `Said that ${nameOf(call)} ${done ? 'took' : 'did not take'} effect`;
    case 'restart':
      return from === undefined ? 'Restarted it' : `Restarted it from ${nameOf(from)}`;
    default:
      return `${type}: ${quote(details)}`;
  }
}

/** What people have done to a run, in words. */
export function interventionsOf({ actions = [], steps, inDoubt }: RunDetails): Intervention[] {
  const nameOf = (call: unknown): unknown => [...steps, ...inDoubt].find(({ callId }) => callId === call)?.name ?? call;
  return actions.map(({ type, at, by, details }) => ({ at, by, what: inWords(type, details, nameOf) }));
}
