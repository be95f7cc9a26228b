/** A provider's or a framework's own object. Its fields are checked where they are read. */
// biome-ignore lint/suspicious/noExplicitAny: with `unknown`, each field of seven formats would need a cast
export type Wire = Record<string, any>;

export type Role = 'system' | 'user' | 'assistant' | 'tool';

interface Sourced {
  /** What the part was read from. Absent for a part that evenkeel made. */
  raw?: Wire;
}

interface OfTool extends Sourced {
  id?: string;
  name?: string;
  /** The provider runs the tool, or the format pairs the call with its result in a way of its own. */
  byProvider?: boolean;
}

export interface TextPart extends Sourced {
  is: 'text' | 'thinking';
  text: string;
}

export interface CallPart extends OfTool {
  is: 'call';
  /** An object, or JSON as the model wrote it. */
  args: unknown;
  /** The tool takes free text, not JSON. */
  isFreeform?: boolean;
}

export interface ResultPart extends OfTool {
  is: 'result';
  /** Text, a list of blocks, or JSON data. */
  content: unknown;
  isError?: boolean;
  /** For a result that evenkeel made, the call in its own format. */
  answers?: Wire;
}

/** A piece of a message, in any format. `other` is an image, a file or anything else that is passed on as it is. */
export type Part = TextPart | CallPart | ResultPart | (Sourced & { is: 'other' });

/** How one format writes a conversation. */
export interface RequestFormat {
  /** The fields of a request that may hold its messages. */
  keys: readonly string[];
  /** True for a message that no other format would write. */
  owns(message: Wire): boolean;
  roleOf(message: Wire): Role;
  partsOf(message: Wire): Part[];
  /** A copy of the message with these parts, which are some of its own, perhaps with another id or content. */
  withParts(message: Wire, parts: Part[]): Wire;
  /** The messages that answer one turn's calls. */
  answering(results: ResultPart[]): Wire[];
  fromUser(text: string): Wire;
  /** A copy without the reasoning that only its own provider can verify. Default: its thinking parts are dropped. */
  unsigned?(message: Wire): Wire | undefined;
  /** A copy in which these calls have no arguments. Absent where the format holds arguments only once parsed. */
  withoutArguments?(message: Wire, calls: CallPart[]): Wire;
  /** A copy of the request that asks for no reasoning. */
  withoutThinking?(request: Wire): Wire;
  /** The provider holds the earlier turns, so a result may answer a call that is not in the request. */
  isContinued?(request: Wire, messages: readonly Wire[]): boolean;
  /** Every provider of this format refuses empty messages, and an id that two calls share. */
  isStrict?: boolean;
  /** The provider reads the assistant's consecutive messages as one turn. */
  joinsTurns?: boolean;
  /** A result need not come straight after its call. */
  allowsGaps?: boolean;
  /** Results name their tool, and may have no id. */
  pairsByName?: boolean;
}

/** What a model answered, in any format. */
export interface Reply {
  parts: Part[];
  /** `declined` is a refusal or a filter, `bad_call` a call that the provider could not parse, and `broken` its own failure. */
  finish: 'stop' | 'length' | 'declined' | 'bad_call' | 'broken' | 'other';
  /** The provider's own word for it. */
  rawFinish?: string;
}

/**
 * What a chunk adds. `idle` only keeps the connection alive, and `opening` only says that the stream is open. A `frame`
 * starts or ends a part of the reply.
 */
export interface Progress {
  is: 'idle' | 'opening' | 'frame' | 'content' | 'call';
  /** Absent for content that is not text. */
  text?: string;
}

/** Puts one stream's reply together. */
export interface Gatherer {
  add(chunk: Wire): Progress;
  /** The format's sign of an end has come. */
  isEnded(): boolean;
  /** The stream is not known to give one. `mayBeFiltered`: the caller's own code may have dropped chunks. */
  mayEndSilently?(mayBeFiltered: boolean): boolean;
  /** The reply so far, in the format's own shape. */
  whole(): Wire;
  /** An error that came as a chunk. */
  failure?: unknown;
}

/** How one format writes a reply. */
export interface ReplyFormat {
  /** Undefined for a reply of another format. */
  read(reply: Wire): Reply | undefined;
  /** True for the first chunk of one of its streams. */
  opens(chunk: Wire): boolean;
  gather(): Gatherer;
  /** The framework tells the model of these faults itself. */
  reports?: readonly ('malformed_call' | 'unknown_tool')[];
}

export const IDLE: Progress = { is: 'idle' };
export const OPENING: Progress = { is: 'opening' };
export const FRAME: Progress = { is: 'frame' };

export const isWire = (value: unknown): value is Wire =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const listOf = (value: unknown): Wire[] => (Array.isArray(value) ? value.filter(isWire) : []);

/** The parts of a `content` that is text or a list of blocks. */
export function blocksOf(content: unknown, read: (block: Wire) => Part | undefined = () => undefined): Part[] {
  if (typeof content === 'string') return [{ is: 'text', text: content }];
  return listOf(content).map(
    (raw) =>
      read(raw) ??
      (/^(?:input_|output_)?text$/.test(raw.type) && typeof raw.text === 'string'
        ? { is: 'text', text: raw.text, raw }
        : { is: 'other', raw }),
  );
}

/** The `content` that `blocksOf` read, with only these of its parts. */
export const contentWith = (content: unknown, parts: Part[], write = (part: Part): unknown => part.raw): unknown =>
  Array.isArray(content) ? parts.map(write) : content;

export const without = (fields: Wire, ...names: string[]): Wire =>
  Object.fromEntries(Object.entries(fields).filter(([name]) => !names.includes(name)));

const ROLES = new Map<unknown, Role>([
  ['system', 'system'],
  ['developer', 'system'],
  ['assistant', 'assistant'],
  ['model', 'assistant'],
  ['ai', 'assistant'],
  ['tool', 'tool'],
  ['function', 'tool'],
]);

export const roleNamed = (name: unknown): Role => ROLES.get(name) ?? 'user';

const FINISHES: readonly (readonly [Reply['finish'], RegExp])[] = [
  ['stop', /^(?:stop|end_turn|completed|tool[-_](?:calls|use)|function_call)$/i],
  ['length', /^(?:length|max_(?:output_)?tokens|model_context_window_exceeded)$/i],
  ['declined', /filter|refusal|safety|recitation|blocklist|prohibited|spii/i],
  ['broken', /^(?:(?:network_|server_)?error|failed|insufficient_system_resource)$/i],
  ['bad_call', /^(?:malformed_function_call|unexpected_tool_call)$/i],
];

/** A reply that ended for the reason that its provider names. */
export function replyOf(parts: Part[], reason: unknown): Reply {
  const rawFinish = typeof reason === 'string' ? reason : undefined;
  const finish = rawFinish === undefined ? 'stop' : FINISHES.find(([, words]) => words.test(rawFinish))?.[0];
  return { parts, finish: finish ?? 'other', rawFinish };
}
