import { checkOptions, checkValue, is, isObject, read } from '@evenkeel/core';
import type { LanguageModelLike } from '@langchain/core/language_models/base';
import {
  AIMessage,
  type BaseMessage,
  type BaseMessageLike,
  coerceMessageLikeToMessage,
  type MessageContent,
} from '@langchain/core/messages';
import { isCommand, isGraphBubbleUp } from '@langchain/langgraph';
import type { AgentError, CallContext, Keel } from 'evenkeel';
import { type InputView, type ModelGuardOptions, modelGuard, viewInput, warnOfClientRetries } from 'evenkeel/adapter';
import { codec } from './codec.ts';
import { noteTier, usage } from './usage.ts';
import { showHeld, type Watching, withWatcher } from './watch-chunks.ts';

/** What `estimate` is given: the conversation without its ids, which LangGraph makes anew on a resume. */
export interface ModelInput {
  model: string | undefined;
  messages: { role: string; content: MessageContent; toolCalls?: { name: string; args: unknown }[] }[];
}

/** What `compact` is given, and gives back. */
export interface Conversation {
  messages: BaseMessage[];
}

/** The options of `keel.model`, and one more. */
export type GuardModelOptions<Reply = AIMessage> = Omit<
  ModelGuardOptions<LanguageModelLike, ModelInput, Reply>,
  'compact'
> &
  Pick<ModelGuardOptions<LanguageModelLike, Conversation>, 'compact'> & {
    /**
     * With `heal`: how often to ask again for a reply that fails after your reader has had some of it. Each attempt reaches
     * the reader as a message with its own id. Default: 0.
     */
    streamRetries?: number;
  };

/** Makes one attempt with `model`, and with `mended` in place of its messages. It must pass on `maxRetries: 0`. */
type Send<Reply> = (model: LanguageModelLike, signal: AbortSignal, mended?: BaseMessage[]) => Promise<Reply>;

export type ModelCaller = <Reply>(
  model: LanguageModelLike,
  messages: BaseMessage[],
  send: Send<Reply>,
  signal: AbortSignal | undefined,
  tools?: readonly object[],
) => Promise<Reply>;

/** What is read of a chat model. None of it is in the interface that they all share. */
interface Traits {
  model?: unknown;
  bound?: Traits;
  /** The settings of a model that was given by its name. */
  _defaultConfig?: { model?: unknown; modelProvider?: string; maxRetries?: number };
  caller?: { maxRetries?: number };
  _llmType?(): string;
}

/** The errors that `createAgent` raises about a reply, for the caller or another middleware to handle. */
const REPLY_ERRORS = ['StructuredOutputParsingError', 'MultipleStructuredOutputsError', 'ModelRefusalError'];

/** The providers whose models take `maxRetries` with each call. */
const OBEY_MAX_RETRIES: unknown[] = ['openai', 'anthropic'];

/** The model itself, under whatever has been bound to it. */
const unbound = (model: Traits): Traits => (model.bound ? unbound(model.bound) : model);

export function idOf(model: LanguageModelLike): string | undefined {
  const traits = unbound(model as Traits);
  const id = traits.model ?? traits._defaultConfig?.model;
  return typeof id === 'string' ? id : undefined;
}

/** True unless the model has no retries of its own, or is known to take `maxRetries` with each call. */
function mayRetryItself(model: LanguageModelLike): boolean {
  const traits = unbound(model as Traits);
  const provider = traits._defaultConfig?.modelProvider ?? traits._llmType?.();
  return !OBEY_MAX_RETRIES.includes(provider) && (traits._defaultConfig ?? traits.caller)?.maxRetries !== 0;
}

/** The messages behind each input, which cannot hold them. */
const conversations = new WeakMap<ModelInput, BaseMessage[]>();

function inputOf(model: string | undefined, messages: BaseMessage[]): ModelInput {
  const input = { model, messages: messages.map(withoutIds) };
  conversations.set(input, messages);
  return input;
}

/** With a `responseFormat`, the agent's handler gives the reply among other messages, or a `Command` to ask again. */
function replyOf(result: unknown): unknown {
  if (isCommand(result)) return undefined;
  return isObject(result) && 'structuredResponse' in result ? read(result, 'messages', '0') : result;
}

/** Guards the calls of one model. */
export function modelCaller<Checked>(
  keel: Keel,
  name: string,
  { compact, streamRetries = 0, ...options }: GuardModelOptions<Checked>,
): ModelCaller {
  const owner = `model ${JSON.stringify(name)}`;
  checkOptions(owner, { compact, streamRetries }, { compact: is.fn, streamRetries: is.integer(0) });
  const compactInput = async (input: ModelInput, error: AgentError): Promise<ModelInput> => {
    const shorter = await compact?.({ messages: [...(conversations.get(input) ?? [])] }, error);
    checkValue(owner, 'the messages that compact returns', shorter?.messages, is.array);
    return inputOf(input.model, (shorter as Conversation).messages.map(coerceMessageLikeToMessage));
  };
  const passThrough = (thrown: unknown): boolean =>
    isGraphBubbleUp(thrown) || REPLY_ERRORS.includes((thrown as Error | null)?.constructor?.name ?? '');
  const guard = modelGuard<LanguageModelLike, ModelInput>(
    keel,
    { ...options, compact: compact && compactInput },
    { name, idOf, codec, usage, passThrough, replyOf },
  );

  return async <Reply>(
    model: LanguageModelLike,
    messages: BaseMessage[],
    send: Send<Reply>,
    signal: AbortSignal | undefined,
    tools: readonly object[] = [],
  ) => {
    const providersTools = tools.filter((tool) => !('invoke' in tool));
    let watching: Watching | undefined;
    /** The attempts that a reader has had some of. */
    const shown = new Set<unknown>();
    const asked = inputOf(idOf(model), messages);
    const view: InputView<ModelInput> = {
      open: (input) => ({ model: input.model, messages: conversations.get(input) ?? messages, tools: providersTools }),
      close: (request: { messages: BaseMessageLike[] }) =>
        inputOf(asked.model, request.messages.map(coerceMessageLikeToMessage)),
      watch(onChunk, { isWhole }) {
        watching = {
          onChunk: (chunk, hasReader) => onChunk(chunk, hasReader && shown.add(onChunk).size > streamRetries),
          isWhole,
        };
      },
    };
    const attempt = (input: ModelInput, context: CallContext, target = model): Promise<Reply> => {
      if (mayRetryItself(target)) warnOfClientRetries(context, 'Make the model with maxRetries: 0.');
      const mended = input === asked ? undefined : conversations.get(input);
      const sent = send(watching ? withWatcher(target, watching) : target, context.signal, mended);
      return sent.then((reply) => noteTier(reply, unbound(target as Traits)));
    };
    const reply = await guard(viewInput(asked, view), attempt, signal);
    if (watching?.isWhole) await showHeld(reply);
    return reply;
  };
}

function withoutIds(message: BaseMessage): ModelInput['messages'][number] {
  const calls = AIMessage.isInstance(message) ? message.tool_calls : undefined;
  return { role: message.type, content: message.content, toolCalls: calls?.map(({ name, args }) => ({ name, args })) };
}
