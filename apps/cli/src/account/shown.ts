import { cutText } from '@evenkeel/core';
import { redact, redactValue } from '@evenkeel/errors';
import { explainCause } from '@evenkeel/observe';
import { isFields } from '../input/json.ts';
import type { Failure } from '../input/trace-event.ts';
import type { Trouble } from './account.ts';

export const MAX_VALUE_CHARS = 4_000;
const MAX_TITLE_CHARS = 120;

/** A value as a page shows it. Secrets are looked for again, since a page gets passed around. */
export function toShown(value: unknown): string | undefined {
  if (value === undefined) return undefined;
  const copy = redactValue(value, { maxChars: MAX_VALUE_CHARS });
  return typeof copy === 'string' ? copy : JSON.stringify(copy, null, 2);
}

function inWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(inWords).filter(Boolean).join(', ');
  if (!isFields(value)) return String(value ?? '');
  const fields = Object.entries(value).map(([name, field]) => [name, inWords(field)]);
  return fields.flatMap(([name, words]) => (words ? `${name}: ${words}` : [])).join(' · ');
}

/** A run's goal or input in one line, to know it by. */
export function titleOf(value: unknown): string | undefined {
  const words = inWords(redactValue(value, { maxChars: 4 * MAX_TITLE_CHARS }));
  return cutText(words.replace(/\s+/g, ' ').trim(), MAX_TITLE_CHARS) || undefined;
}

export function toTrouble(component: string, { reason, status, message, stack }: Failure): Trouble {
  const { name, said, advice } = explainCause({ reason, status, message: redact(message) });
  return { component, name, message: said, advice, stack: stack && redact(stack) };
}
