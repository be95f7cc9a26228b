const MAX_DEPTH = 64;
/** The most that JSON spends on a number, with its comma. */
const SCALAR_CHARS = 25;

/**
 * True when `JSON.parse(JSON.stringify(value))` gives the same value back, and its strings and keys come to less than
 * `maxChars`. Most results are like that, and JSON is several times quicker than devalue.
 */
export function isPlainJson(value: unknown, maxChars: number): boolean {
  // A part that stands in two places would come back as two.
  let seen: Set<object> | undefined;
  let charsLeft = maxChars;

  function check(part: unknown, depth: number): boolean {
    charsLeft -= typeof part === 'string' ? part.length : SCALAR_CHARS;
    if (charsLeft < 0) return false;
    if (part === null || typeof part === 'string' || typeof part === 'boolean') return true;
    if (typeof part === 'number') return Number.isFinite(part) && !Object.is(part, -0);
    if (typeof part !== 'object' || depth > MAX_DEPTH || 'toJSON' in part) return false;
    if (depth > 0) {
      seen ??= new Set();
      if (part === value || seen.has(part)) return false;
      seen.add(part);
    }
    const isArray = Array.isArray(part);
    if (Object.getPrototypeOf(part) !== (isArray ? Array.prototype : Object.prototype)) return false;
    if (Object.getOwnPropertySymbols(part).length > 0) return false;
    if (!isArray) return checkFields(part as Record<string, unknown>, depth + 1);
    // A hole reads as undefined, and a named field adds a key.
    for (const item of part) if (!check(item, depth + 1)) return false;
    return Object.keys(part).length === part.length;
  }

  function checkFields(fields: Record<string, unknown>, depth: number): boolean {
    for (const key in fields) if (!check(key, depth) || !check(fields[key], depth)) return false;
    return true;
  }

  return check(value, 0);
}
