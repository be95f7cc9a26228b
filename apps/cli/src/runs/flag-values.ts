import { InvalidArgumentError } from 'commander';
import ms, { type StringValue } from 'ms';

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 1 or more.');
  return Number(text);
}

/** A bare number is refused: 30 milliseconds, where 30 days was meant, would prune everything. */
export function durationMs(text: string): number {
  const parsed = /^\d.*[a-z]$/.test(text) ? ms(text as StringValue) : undefined;
  if (parsed === undefined) throw new InvalidArgumentError('It must be a number and a unit, such as 90m, 12h or 30d.');
  return parsed;
}

/** JSON, or else plain text. What looks like JSON and is not is refused, as it is more likely a slip than a text. */
export function jsonOrText(text: string): { value: unknown; bare?: string } {
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    if (/^\s*["[{]/.test(text)) throw new InvalidArgumentError(`It is not valid JSON: ${(error as Error).message}`);
    return { value: text, bare: text };
  }
}

const YES = /^(?:y|yes|yeah|yep|t|true|on|ok|okay|approved?|accept(?:ed)?|allow(?:ed)?|confirm(?:ed)?)$/;
const NO = /^(?:n|no|nope|nah|f|false|off|none|never|den(?:y|ied)|reject(?:ed)?|declined?|refused?|cancel(?:l?ed)?)$/;

/** The boolean that a word was probably meant as. */
export function meantAs(word: string): boolean | undefined {
  const plain = word.toLowerCase().replace(/^[\s']+|[\s'.!]+$/g, '');
  return YES.test(plain) || (NO.test(plain) ? false : undefined);
}

export function dollarAmount(text: string): number {
  const usd = /^\$?(?:\d+\.?\d*|\.\d+)$/.test(text) ? Number(text.replace('$', '')) : 0;
  if (usd <= 0) throw new InvalidArgumentError('It must be a number above 0, such as 2.50.');
  return usd;
}
