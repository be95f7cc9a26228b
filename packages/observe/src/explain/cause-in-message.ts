import type { StopCause } from '@evenkeel/core';

/** The forms of the messages that runs were saved with before they had a `cause`. */
const FORMS = [
  /^Budget "(?<budgetId>.*?)" (?:is out of (?<unit>\w+))?/s,
  /^(?<component>.+?) (?:failed|is unavailable) \((?<reason>\w+)\): (?<message>.*)/s,
  /^A call of (?<component>.+?) may or may not have taken effect \((?<message>.*)\)\. Find out/s,
];
const LIMIT_OF = new Map([
  ['money', 'usd'],
  ['time', 'timeMs'],
]);

export function causeInMessage(message = ''): StopCause {
  const found = FORMS.map((form) => form.exec(message)?.groups).find(Boolean);
  const { unit, ...fields } = found ?? {};
  return { message, ...fields, ...(unit && { limit: LIMIT_OF.get(unit) ?? unit }) };
}
