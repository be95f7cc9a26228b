import { startOf } from './cut-text.ts';
import { attempt, isObject, read, readText } from './read.ts';

const MASK = '[redacted]';

// `token` alone is a secret; `max_tokens` and `page_token` are what a model needs to repair its call.
const SECRET_NAME = [
  '(?:api|access|account|secret|private|signing|subscription|encryption|master|license)[ _-]?key',
  '(?<!(?:page|next|continuation|sync|max|per|eos|bos|stop|unexpected|invalid)[ _-]?)token',
  'secret|pass(?:word|wd|phrase)|credentials?|authorization|cookie|signature|jwt',
].join('|');
const SECRET_FIELD = new RegExp(`(?:${SECRET_NAME}|secrets|api_?keys|^pwd|^pass|^auth)$`, 'i');
const SECRET_VARIABLE = /^[A-Z][A-Z_]*_(?:KEY|PASS)$/;
// A quoted value follows its name in JSON, escaped JSON, a printed Map or a list of one.
const QUOTED_SECRET = String.raw`((?:${SECRET_NAME}|\bpwd|\bauth)\\?["']?[ \t]{0,40}(?:=>|:=|[:=])[ \t]{0,40}\[?(\\?["']))(?:(?!\2)(?:\\.|.)){1,4096}`;
// INI, TOML and Makefiles put spaces around the sign. So does code, where a call or a plain word is no secret.
const SPACED_VALUE = String.raw`(?:[ \t]{1,40}[:?]?=[ \t]{0,40}|=[ \t]{1,40})(?:"{3}|'{3}|\\?["'])?)(?![=>[]|[A-Za-z_][\w.]{0,80}[([]|(?:null|none|nil|undefined|true|false|await|new)\b)[^\s;"'\\]+`;

/** Each pattern starts at a fixed word and reads on once, so the time taken grows with the text and no faster. */
const SECRETS: readonly (readonly [pattern: RegExp, replacement: string])[] = [
  [/-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|$)/g, MASK],
  [/(?<![\w-])(?:sk|csk|xai|pplx|tvly|glpat|nvapi|xapp|xox[a-z])-[\w*-]{8}[\w*-]*/g, MASK],
  [/\b(?:[sr]k_(?:live|test)|whsec|gh[pousr]|github_pat|lsv2_[a-z]{2})_[\w*]{8}[\w*]*/g, MASK],
  [/\b(?:gsk|hf|npm|r8|jina|ntn|sbp)_[A-Za-z0-9]{20}[\w-]*/g, MASK],
  // Moonshot names the key in its errors.
  [/<ak-[\w-]{1,128}>/g, `<${MASK}>`],
  // Firecrawl, Zhipu, Bedrock
  [/\b(?:fc-[\da-f]{32}\b|[\da-f]{32}\.[A-Za-z\d]{16}\b|ABSK[A-Za-z\d+/]{40}[\w+/=]*)/g, MASK],
  [/(?<![\w-])(?:A[KS]IA[A-Z0-9]{16}|AIza[\w-]{20}|ya29\.[\w-]{20}|SG\.[\w-]{16,40}\.)[\w-]*/g, MASK],
  [/(?<![\w-])eyJ[\w-]{8,2000}\.[\w-]{8}[\w.-]*/g, MASK],
  [
    /(hooks\.slack\.com\/[a-z]{1,12}\/|\/bot\/v2\/hook\/|discord\.com\/api\/webhooks\/|api\.telegram\.org\/bot)[\w/:-]+/g,
    `$1${MASK}`,
  ],
  [/(:\/\/[^\s:/@]{0,128}:)[^\s/]{1,256}@/g, `$1${MASK}@`],
  // A generated password may have a slash in it. Digits and then a slash are a port and a path.
  [/(:\/\/[^\s:/@]{0,128}:)(?!\d{1,5}\/)[^\s@]{1,256}@/g, `$1${MASK}@`],
  [/(\w:)[^\s:@]{1,128}@(?=tcp\()/g, `$1${MASK}@`],
  [/([?&]code=)[\w.~%/=-]{16}[^\s&"'#]*/g, `$1${MASK}`],
  [/(:\/\/)[\w-]{20,256}@/g, `$1${MASK}@`],
  [/([A-Z]_(?:KEY|PASS|PWD)=["']?)[^\s&;"']+/g, `$1${MASK}`],
  [new RegExp(String.raw`((?:${SECRET_NAME}|\bpwd)${SPACED_VALUE}`, 'gi'), `$1${MASK}`],
  [new RegExp(`([A-Z]_(?:KEY|PASS|PWD)${SPACED_VALUE}`, 'g'), `$1${MASK}`],
  [/([A-Z]_KEY: |api_?[kK]ey: ?)[\w+/=-]{16}[\w.+/=-]*/g, `$1${MASK}`],
  [/(-(?:api-key|token|subscription-key): )[^\s,;"']+/gi, `$1${MASK}`],
  [/([?&](?:key|sig|auth|pwd|appid)=)[^\s&"'#]+/gi, `$1${MASK}`],
  [/\b((?:set-)?cookie: ?|authorization: ?)[^\s"'[][^\r\n"']*/gi, `$1${MASK}`],
  [/\b([Bb]earer |Basic )(?![A-Za-z][a-z]{0,15}(?![\w+/=-]))[\w.~+/=-]{6}[\w.~+/=-]*/g, `$1${MASK}`],
  [/((?:\s-u|--user) [^\s:]{1,64}:|--(?:password|token|api-key|secret) )[^\s-]\S*/g, `$1${MASK}`],
  [new RegExp(QUOTED_SECRET, 'gi'), `$1${MASK}`],
  // ioredis attaches the command that failed, which is then printed or stringified.
  [
    /(\bname\\?["']?: ?\\?["'](?:auth|hello|migrate)\\?["'],\s{0,40}\\?["']?args\\?["']?: ?)\[(?!redacted\]).{0,600}?["'\d]\s{0,40}\]/gis,
    `$1${MASK}`,
  ],
  // A Redis without that command repeats its arguments.
  [/(unknown command ["'`](?:auth|hello)["'`], with args beginning with: ).+/gi, `$1${MASK}`],
  [/(\bPASSWORD '|\bIDENTIFIED BY ')[^']+/g, `$1${MASK}`],
  [/(\b(?:password|pwd)=\{)[^}]{1,256}/gi, `$1${MASK}`],
  [new RegExp(`(<\\w{0,40}(?:${SECRET_NAME})>)[^<\\s]+(?=</)`, 'gi'), `$1${MASK}`],
  [new RegExp(`((?:${SECRET_NAME})%3D)(?:(?!%26)[^\\s&"'\\[])+`, 'gi'), `$1${MASK}`],
  [/((?:密钥|密码|令牌) ?[:：] ?)[!-~]{4}[!-~]*/g, `$1${MASK}`],
  [new RegExp(`((?:${SECRET_NAME}|;pwd)=)[^\\s&;"'\\\\]+`, 'gi'), `$1${MASK}`],
  [/(\b(?:mysql\w{0,8} .{0,100}?(?<= )-p|redis-cli .{0,100}?(?<= )-a ))\S+/g, `$1${MASK}`],
  [
    /((?:password|passwd|secret)(?::| =) )(?!(?:required|invalid|must|expected|too|string|field)\b)[^\s,;"']+/gi,
    `$1${MASK}`,
  ],
  // In prose, a word counts as the secret only if it does not read as a word: "API key: 9f2c…", not "API key: missing".
  [
    new RegExp(`((?:${SECRET_NAME})(?: provided| is)?:? ["']?)(?=[\\w.+/*-]{0,40}\\d)[\\w.+/*-]{8}[\\w.+/=*-]*`, 'gi'),
    `$1${MASK}`,
  ],
];

/** Replaces API keys, tokens, passwords and private keys with `[redacted]`. It knows them by their form or label. */
export function redact(text: string): string {
  // Most names of fields are one short word, which none of the patterns can match.
  if (/^[A-Za-z]{0,19}$/.test(text)) return text;
  return SECRETS.reduce((rest, [pattern, replacement]) => rest.replace(pattern, replacement), text);
}

// A secret that straddles the cut has to be seen whole to be recognised.
const OVERLAP_CHARS = 512;

/** The start of a text, with secrets removed. */
export function redactStart(text: string, maxChars: number): string {
  const clean = redact(text.slice(0, maxChars + OVERLAP_CHARS));
  const whole = clean.length <= maxChars && text.length <= maxChars + OVERLAP_CHARS;
  return whole ? clean : `${startOf(clean, maxChars)}…`;
}

export interface RedactValueOptions {
  /** About how many characters to keep, over the whole value. Default: 10,000. */
  maxChars?: number;
}

const MAX_DEPTH = 32;

function isSecretName(name: unknown): boolean {
  return typeof name === 'string' && name.length <= 200 && (SECRET_FIELD.test(name) || SECRET_VARIABLE.test(name));
}

/** In `{ name, value }` and in the `{ name, args }` of a Redis command, it is the name that tells of a secret. */
function isSecretField(source: object, key: string): boolean {
  if (key === 'args') return /^(?:auth|hello|migrate)$/i.test(readText(source, 'name') ?? '');
  return isSecretName(key === 'value' ? read(source, 'name') : key);
}

/** A header as `fetch` takes it: `[name, value]`. */
function isSecretHeader(value: object): value is [string, string] {
  return Array.isArray(value) && value.length === 2 && typeof value[1] === 'string' && isSecretName(value[0]);
}

/** A copy that is safe to log as JSON: secrets are removed and large values are cut. Never throws. */
export function redactValue(value: unknown, { maxChars = 10_000 }: RedactValueOptions = {}): unknown {
  let charsLeft = maxChars;

  const copyText = (text: string): string => {
    const kept = redactStart(text, Math.max(charsLeft, 0));
    charsLeft -= kept.length;
    return kept;
  };

  const copyItems = (items: Iterable<unknown>, parents: object[]): unknown[] => {
    const kept: unknown[] = [];
    for (const item of items) {
      if (charsLeft <= 0) return [...kept, '…'];
      kept.push(copy(item, parents) ?? null);
    }
    return kept;
  };

  const copyFields = (source: object, names: string[], parents: object[]): object => {
    const kept: [string, unknown][] = [];
    for (const name of names) {
      if (charsLeft <= 0) return Object.fromEntries([...kept, ['…', '…']]);
      const field = read(source, name);
      if (field === undefined) continue;
      const key = redactStart(name, 200);
      charsLeft -= key.length;
      const secret = field !== null && typeof field !== 'boolean' && isSecretField(source, key);
      kept.push([key, secret ? MASK : copy(field, parents)]);
    }
    return Object.fromEntries(kept);
  };

  const copyObject = (source: object, parents: object[]): unknown => {
    if (ArrayBuffer.isView(source) || source instanceof ArrayBuffer) return `[${source.byteLength} bytes]`;
    if (isSecretHeader(source)) return [source[0], MASK];
    if (Array.isArray(source) || source instanceof Set) return copyItems(source, parents);
    if (source instanceof Map || source instanceof Headers) return copy(Object.fromEntries(source), parents);
    if (source instanceof Error) {
      return copyFields(source, [...new Set(['name', 'message', ...Object.keys(source), 'cause'])], parents);
    }
    if ('toJSON' in source && typeof source.toJSON === 'function') return copy(source.toJSON(), parents);
    return copyFields(source, Object.keys(source), parents);
  };

  const copy = (inner: unknown, parents: object[]): unknown => {
    charsLeft -= 2;
    if (typeof inner === 'string') return copyText(inner);
    if (typeof inner === 'function') return '[function]';
    if (typeof inner === 'bigint' || typeof inner === 'symbol') return copyText(String(inner));
    if (typeof inner === 'number' && !Number.isFinite(inner)) return String(inner);
    if (!isObject(inner)) return inner;
    if (parents.includes(inner)) return '[circular]';
    if (parents.length >= MAX_DEPTH) return '…';
    return attempt(() => copyObject(inner, [...parents, inner])) ?? '[unreadable]';
  };

  return copy(value, []);
}
