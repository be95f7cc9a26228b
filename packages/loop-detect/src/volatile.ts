// What differs between two runs of the same thing. Counts and percentages are left alone: they show progress.
// Every repetition is bounded, so matching is linear in the text.

const NUMBER = String.raw`\d{1,12}(?:\.\d{1,18})?`;
const ASSIGNED = String.raw`\\?["']?\s?[:=#]?\s?\\?["']?`;

const TIMES = [
  String.raw`\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:[.,]\d{1,9})?)?Z?`,
  String.raw`\d\d?:\d\d:\d\d(?:[.,]\d{1,9})?`,
  String.raw`\d\d?:\d\d ?[ap]m\b`,
  // Unix time, in seconds or milliseconds.
  String.raw`[12]\d{9}(?<!(?:bytes|size)\w{0,12}\W{1,4}\d{10})(?:\d{3}|\.\d{1,9})?\b(?! ?(?:bytes|of|/))`,
  String.raw`(?:\d{1,3}[hm] ?){0,2}${NUMBER} ?(?:[nµum]?s|(?:milli)?sec(?:ond)?s?|min(?:ute)?s?|hours? ago)\b`,
];

// A number is noise when its name says so, as in `elapsed_ms: 31`, `pid=4312` or `attempt 3`.
const NOISY_NAME = [
  '(?<![a-z])(?:p?pid|attempts?|retry|retries|ts|ms)',
  '(?:time|took|elapsed|duration|latency|retry.?after)(?:_?(?:ms|s|sec|seconds))?',
  'timestamp|_seconds|process.?id',
].join('|');
const NAMED_NUMBER = String.raw`(?<=(?:${NOISY_NAME})[\\"' :=#]{1,6})${NUMBER}`;
// As logs and shells print one: `process 4312`, `node[4312]:`, `[1] 4312`.
const PID = String.raw`\d{3,7}(?:(?<=(?:process |^\[\d\] )\d{3,7})\b|(?=\]:))`;
const LIST_NUMBER = String.raw`^\d{1,3}[.)] `;

const NOISE = new RegExp(String.raw`(?=\d)(?:${[...TIMES, NAMED_NUMBER, PID, LIST_NUMBER].join('|')})`, 'yim');
// Time that has passed is noise, but time that is left shows progress: `eta_seconds: 40`, `3 minutes remaining`.
const COUNTDOWN =
  /(?<=(?:(?<![a-z])eta|remaining|time.?left)\w{0,12}[\\"' :=~]{1,6})|[\d.:a-z]{1,12}(?: [a-z]{1,12})? (?:remaining|left|to go)\b/iy;

const ID_FORMS = [
  String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`,
  String.raw`(?=\d{0,63}[a-f])[\da-f]{8,64}\b`,
  String.raw`0x[\da-f]{6,16}`,
  // A run of letters and digits that changes between them twice, as words and serial numbers do not.
  String.raw`(?:[a-z]{1,32}\d{1,32}[a-z]|\d{1,32}[a-z]{1,32}\d)[a-z\d]{0,64}`,
];
const ID = new RegExp(ID_FORMS.join('|'), 'yi');

// Whatever its form, a request's id is noise. Any other field's is, unless it is a serial number, which shows progress.
const REQUEST_ID = String.raw`(?<=(?:[rR]eq|[rR]equest|[tT]race).?..)${ASSIGNED}[\w-]{1,64}`;
const SERIAL = String.raw`(?:[\w-]{0,32}[_-])?\d{1,32}\b(?!-)`;
const OTHER_ID = String.raw`(?<=(?:\b|_)id|Id|ID)\\?"?[:=] ?\\?"?(?!${SERIAL})[\w-]{6,64}`;
const NAMED_ID = new RegExp(`[iI][dD](?:${REQUEST_ID}|${OTHER_ID})`, 'g');

/** More ids than this are the content, as in a page of keys. */
const MAX_INCIDENTAL_IDS = 4;
/** In a reply this short, a list of ids leaves room for little else. */
const SHORT_REPLY_CHARS = 400;
const MIN_ID_CHARS = 8;
const DIGIT = /\d/g;

/** Blanks timestamps, durations, process ids, attempt counters and the numbering of a list. */
export function maskTimes(text: string): string {
  return maskAtDigits(text, false).text;
}

/** Blanks what `maskTimes` does, and ids that are made afresh for each reply. */
export function maskVolatile(text: string): string {
  const named = text.match(NAMED_ID)?.length ?? 0;
  const masked = maskAtDigits(named > 0 ? text.replace(NAMED_ID, 'id~') : text, true);
  const ids = named + masked.ids;
  const areContent = ids > MAX_INCIDENTAL_IDS || (ids > 1 && text.length <= SHORT_REPLY_CHARS && isList(masked.text));
  return areContent ? maskTimes(text) : masked.text;
}

/** True if the same field is blanked twice, as it is in a list. */
function isList(masked: string): boolean {
  const blanked: string[] = masked.match(/[^\n,[\]{}~]*~/g)?.map((field) => field.trim()) ?? [];
  return new Set(blanked).size < blanked.length;
}

/** Blanks a search's relevance scores, which shift with each wording of the query. */
export function maskScores(text: string): string {
  return text.replace(/(score|relevance|similarity|distance)\W{1,4}\d{1,3}\.\d{1,18}/gi, '$1');
}

/** Blanks an age such as `12m` or `3h5m`, which grows while a pod or a job stays as it is. */
export function maskAges(text: string): string {
  return text.replace(/(?<=\s\s|\t)(?:\d{1,3}[dhms]){1,3}(?=\s|$)/g, '~');
}

/** Blanks the places in a stack trace, which shift with each edit. */
export function maskLineNumbers(text: string): string {
  return text.replace(/(", line |\.[a-z]{1,4}:)\d{1,6}(?::\d{1,4})?/g, '$1~');
}

/** Blanks the handles that a browser tool gives a page's elements afresh in each snapshot. */
export function maskElementRefs(text: string): string {
  return text.replace(/\b(?:ref|uid)=\w{1,16}/g, '~');
}

// Trying the patterns only on words that hold a digit is several times faster than searching the text for them.
function maskAtDigits(text: string, maskIds: boolean): { text: string; ids: number } {
  let masked = '';
  let copied = 0;
  let ids = 0;
  DIGIT.lastIndex = 0;
  while (DIGIT.test(text)) {
    let end = DIGIT.lastIndex;
    let start = end - 1;
    while (start > copied && isLetterOrDigit(text.charCodeAt(start - 1))) start--;
    while (end < text.length && isLetterOrDigit(text.charCodeAt(end))) end++;
    const isId = maskIds && end - start >= MIN_ID_CHARS && matchesAt(ID, text, start);
    if (isId || (matchesAt(NOISE, text, start) && !matchesAt(COUNTDOWN, text, start))) {
      if (isId) ids++;
      masked += `${text.slice(copied, start)}~`;
      copied = (isId ? ID : NOISE).lastIndex;
    }
    DIGIT.lastIndex = Math.max(end, copied);
  }
  return { text: masked + text.slice(copied), ids };
}

function matchesAt(sticky: RegExp, text: string, start: number): boolean {
  sticky.lastIndex = start;
  return sticky.test(text);
}

function isLetterOrDigit(code: number): boolean {
  return (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122);
}
