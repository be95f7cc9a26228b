import { saysItFailed } from './failure-wording.ts';
import { unframe } from './shell-frame.ts';
import { COMMAND_ARG, SHOWS_A_FILE, verbOf } from './vocabulary.ts';

/** What a tool's result says, once its wrapping is off. */
export interface UnwrappedResult {
  /** The content. JSON in a string is parsed, and a command's output is its text. */
  value: unknown;
  /** A flag, an exit code other than 0, or the wording says that the call failed. */
  failed: boolean;
  exitCode?: number;
  /** The command has not ended yet. */
  running?: boolean;
}

type Fields = Record<string, unknown>;
/** `failed` is undefined until a flag or an exit code settles it. The outermost one does. */
type Reading = Omit<UnwrappedResult, 'failed'> & { failed?: boolean };

const MAX_WRAPPINGS = 8;
const MAX_JSON_CHARS = 200_000;
const MAX_BLOCKS = 64;
const LOOKS_LIKE_JSON = /^\s{0,8}(?:\{\s{0,80}["}]|\[\s{0,80}["{[\]\d]|")/;

const EXIT_FIELDS = ['exit_code', 'exitCode', 'returncode', 'return_code', 'returnCode', 'exit'];
const OUTPUT_FIELDS = ['output', 'stdout', 'stderr', 'aggregated_output'];
const CONTENT_FIELDS = ['content', 'text', 'value', 'result', 'output', 'response', 'structuredContent'];
const FLAG_FIELDS = ['isError', 'is_error', 'error'];
/** An object with none of these is no wrapper. */
const TELLING_FIELDS = new Set([...EXIT_FIELDS, ...OUTPUT_FIELDS, ...CONTENT_FIELDS, ...FLAG_FIELDS, 'metadata']);
const BLOCK_TYPE = /^(?:(?:input_|output_|error-)?text|(?:error-)?json|content|tool[_-]result)$/;
/** What a wrapper holds beside its content. An object with any other field is content itself. */
const WRAPPING = /^(?:type|annotations|_?meta|(?:is_?)?error|structuredContent|tool_(?:use|call)_id|cache_control)$/i;
const SHELL_WRAPPING =
  /^(?:code|command|cmd|cwd|metadata|signal|success|ok|interrupted|isImage|chunk_id|session_id|original_token_count|(?:wall_time|duration)\w*)$/;
/** What a report of a failure holds. A record with an id or a status, and an `error`, was itself read without one. */
const REPORT =
  /^(?:errors?(?:_?[a-z]+)?|message|msg|details?|code|status(?:_?(?:code|text))?|type|title|reason|hint|suggestion|body|headers|url|documentation_url|object|request_?id|timestamp|data|result|tool|jsonrpc)$/i;

/**
 * Takes off what MCP servers, SDKs and shell tools put around a result, and tells whether the call failed. Given the
 * `call`, it knows when the result may be a file that only mentions errors. It never throws.
 *
 * @example
 * unwrapResult('Exit code: 1\nWall time: 0.1 seconds\nOutput:\nno such target');
 * // { value: 'no such target', failed: true, exitCode: 1 }
 */
export function unwrapResult(result: unknown, call?: { tool: string; args?: unknown }): UnwrappedResult {
  const reading: Reading = { value: result };
  try {
    const reads = call !== undefined && verbOf(call.tool) === 'read';
    for (let depth = 0; depth < MAX_WRAPPINGS && peel(reading, reads); depth++);
    const { value } = reading;
    reading.failed ??=
      typeof value === 'string' ? saysItFailed(value, reads || showsAFile(call?.args)) : reportsFailure(value);
  } catch {
    // A getter threw. What has been read so far stands.
    reading.failed ??= false;
  }
  return reading as UnwrappedResult;
}

/** Takes off one wrapping. False if there may be no more. */
function peel(reading: Reading, reads: boolean): boolean {
  const { value } = reading;
  if (typeof value === 'string') return peelText(reading, value, reads);
  if (Array.isArray(value)) return peelBlocks(reading, value);
  if (!isFields(value) || !Object.keys(value).some((name) => TELLING_FIELDS.has(name))) return false;
  return peelShellFields(reading, value, reads) || peelWrapper(reading, value);
}

function peelText(reading: Reading, text: string, reads: boolean): boolean {
  if (text.length <= MAX_JSON_CHARS && LOOKS_LIKE_JSON.test(text)) {
    try {
      reading.value = JSON.parse(text);
      return true;
    } catch {
      // It is text after all.
    }
  }
  // A log that ends in an exit code was read without fault.
  const frame = reads || reading.exitCode !== undefined || reading.running ? undefined : unframe(text);
  if (frame) settle(reading, frame.output, frame.exitCode, frame.running);
  return frame !== undefined;
}

function settle(reading: Reading, output: unknown, exitCode: number | undefined, running: boolean): void {
  reading.value = output;
  if (exitCode !== undefined) reading.exitCode = exitCode;
  else if (running) reading.running = true;
  reading.failed ||= exitCode !== undefined && exitCode !== 0;
}

function peelBlocks(reading: Reading, blocks: unknown[]): boolean {
  if (blocks.length === 0 || blocks.length > MAX_BLOCKS || !blocks.every(isTextBlock)) return false;
  if (blocks.some(isFlagged)) reading.failed = true;
  reading.value = blocks.map(({ text }) => text).join('\n');
  return true;
}

function isTextBlock(block: unknown): block is Fields & { text: string } {
  return (
    isFields(block) && block.type !== undefined && contentFieldOf(block) === 'text' && typeof block.text === 'string'
  );
}

function peelShellFields(reading: Reading, fields: Fields, reads: boolean): boolean {
  if (reading.exitCode !== undefined) return false;
  const outputs = OUTPUT_FIELDS.filter((name) => typeof fields[name] === 'string');
  // With no output beside it, an exit code that was looked up belongs to a record.
  if (outputs.length === 0 && reads) return false;
  const exitCode = exitCodeIn(fields) ?? exitCodeIn(fields.metadata) ?? (outputs.length > 0 ? fields.code : undefined);
  const running = outputs.length > 0 && 'session_id' in fields && 'chunk_id' in fields;
  if (typeof exitCode !== 'number' && !running) return false;
  const isPlain = Object.keys(fields).every(
    (name) => OUTPUT_FIELDS.includes(name) || EXIT_FIELDS.includes(name) || SHELL_WRAPPING.test(name),
  );
  const printed = outputs.map((name) => fields[name]).filter(Boolean);
  settle(reading, isPlain ? printed.join('\n') : fields, typeof exitCode === 'number' ? exitCode : undefined, running);
  return isPlain;
}

function exitCodeIn(fields: unknown): unknown {
  return isFields(fields) ? EXIT_FIELDS.map((name) => fields[name]).find(Number.isInteger) : undefined;
}

function peelWrapper(reading: Reading, fields: Fields): boolean {
  if (isFlagged(fields)) reading.failed = true;
  const name = contentFieldOf(fields);
  if (name === undefined) return false;
  if (String(fields.type).startsWith('error-')) reading.failed = true;
  // An MCP result's text may be only a caption on its structured content.
  const structured = reading.failed ? undefined : fields.structuredContent;
  reading.value = structured ?? fields[name];
  return true;
}

// Many servers leave the flag false on a failure, so only true settles it.
function isFlagged(fields: Fields): boolean {
  return FLAG_FIELDS.some((name) => fields[name] === true);
}

function contentFieldOf(fields: Fields): string | undefined {
  const name = CONTENT_FIELDS.find((one) => fields[one] !== undefined);
  if (name === undefined || (fields.type !== undefined && !BLOCK_TYPE.test(String(fields.type)))) return undefined;
  if (fields.error && fields.error !== true) return undefined;
  return Object.keys(fields).every((other) => other === name || WRAPPING.test(other)) ? name : undefined;
}

function reportsFailure(value: unknown): boolean {
  if (value instanceof Error) return true;
  if (!isFields(value)) return false;
  const { success, ok, error, errors, data, result, status } = value;
  if (typeof (success ?? ok) === 'boolean') return !(success ?? ok);
  const code = Number(value.statusCode ?? value.status_code ?? status);
  const complains =
    status === 'error' || (code >= 400 && code < 600) || (isFilled(error ?? errors) && !isFilled(data ?? result));
  const isRecord =
    !isFilled(error) || 'id' in value || 'state' in value || (status !== undefined && status !== 'error');
  return complains && (!isRecord || Object.keys(value).every((name) => REPORT.test(name)));
}

function isFilled(value: unknown): boolean {
  return typeof value === 'object' && value !== null && !(value instanceof Error)
    ? Object.keys(value).length > 0
    : Boolean(value);
}

function showsAFile(args: unknown): boolean {
  const command = isFields(args) ? Object.entries(args).find(([name]) => COMMAND_ARG.test(name))?.[1] : args;
  return SHOWS_A_FILE.test(
    Array.isArray(command) ? String(command.at(-1)) : typeof command === 'string' ? command : '',
  );
}

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}
