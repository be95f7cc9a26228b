import { checkOptions, checkValue, firstChunk, is } from '@evenkeel/core';
import {
  type Model,
  type ModelProvider,
  type ModelRequest,
  type ModelResponse,
  OpenAIChatCompletionsModel,
  OpenAIResponsesModel,
  type StreamEvent,
  Usage,
} from '@openai/agents';
import { type CallContext, type Keel, restarting } from 'evenkeel';
import {
  type InputView,
  type ModelGuardOptions,
  modelGuard,
  offeredTools,
  storeResultsWith,
  viewInput,
  warnOfClientRetries,
} from 'evenkeel/adapter';
import { isControlFlow } from './control-flow.ts';
import { withNudges } from './rejected-calls.ts';
import { resultCodec } from './result-codec.ts';
import { noteStreamSignal, watchStreamSignal } from './streamed-abort.ts';

/** What `estimate` and `compact` are given: the conversation, and the tools on offer. */
export type ModelInput = Pick<ModelRequest, 'input' | 'tools'> & { instructions: string | undefined };

/** What `failIf`, `output` and `loop.text` are given, streamed or not. */
export type ModelReply = Pick<ModelResponse, 'output' | 'providerData'>;

/** The options of `keel.model`, and one more. */
export interface GuardModelOptions extends ModelGuardOptions<Model, ModelInput, ModelReply, StreamEvent> {
  /**
   * How often to start a streamed reply again if it fails midway. The reader then gets another `response_started` before
   * `response_done`, and must clear what it has shown of that reply. `toTextStream()` cannot. Default: 0.
   */
  streamRetries?: number;
}

storeResultsWith(resultCodec);

/** Guards a model, for an `Agent` or a `Runner`. Use it inside `keel.run`. Models of one `name` share a breaker. */
export function guardModel(keel: Keel, model: Model, options: GuardModelOptions = {}): Model {
  checkValue('guardModel', 'model', model, is.having('a Model (for a model name, use guardProvider)', 'getResponse'));
  const needs = { name: idOf(model) ?? 'model', idOf, passThrough: isControlFlow, assemble };
  const { streamRetries = 0, ...settings } = options;
  checkOptions('guardModel', { streamRetries }, { streamRetries: is.integer(0) });
  const guard = modelGuard(keel, settings, needs);

  async function call<Reply>(
    request: ModelRequest,
    send: (model: Model, request: ModelRequest) => Promise<Reply>,
  ): Promise<Reply> {
    const attempt = ({ instructions, ...given }: ModelInput, context: CallContext, target = model): Promise<Reply> => {
      if (!(target instanceof OpenAIResponsesModel || target instanceof OpenAIChatCompletionsModel))
        warnOfClientRetries(context, 'Make its client with retries off, as in new OpenAI({ maxRetries: 0 }).');
      return send(
        target,
        withoutRetries({ ...request, ...given, systemInstructions: instructions, signal: context.signal }),
      );
    };
    const { toolChoice = 'auto' } = request.modelSettings;
    const tools = toolChoice === 'auto' ? offeredTools(keel, request.tools) : request.tools;
    const input = await withNudges(request.input);
    const asked = viewInput<ModelInput>(
      { instructions: request.systemInstructions, input, tools },
      viewOf(request, model),
    );
    return guard(asked, attempt, request.signal);
  }

  return {
    supportsPromptModelSelection: model.supportsPromptModelSelection,

    async getResponse(request) {
      noteStreamSignal(undefined);
      const { usage, ...response } = await call(request, async (target, given) => {
        return withPlainUsage(await target.getResponse(given));
      });
      return { ...response, usage: new Usage(usage) };
    },

    async *getStreamedResponse(request) {
      noteStreamSignal(request.signal);
      const stopWatching = watchStreamSignal();
      // The request is sent on the first read, and its error must be the attempt's own for `passThrough` to see it.
      const ask = (): Promise<AsyncIterable<StreamEvent>> =>
        call(request, (target, given) => firstChunk(withPlainEvents(target.getStreamedResponse(given))));
      // A conversation that OpenAI keeps may hold the failed request's input by now, and would get it twice.
      const maxRestarts = request.conversationId ? 0 : streamRetries;
      try {
        yield* restarting(ask, { maxRestarts, onRestart() {} });
      } finally {
        stopWatching();
      }
    },
  };
}

/**
 * Guards every model that a `Runner` looks up by name, and so those of its handoffs and of agents used as tools.
 * `options` may be a function of the model's name.
 */
export function guardProvider(
  keel: Keel,
  provider: ModelProvider,
  options: GuardModelOptions | ((modelName: string | undefined) => GuardModelOptions) = {},
): ModelProvider {
  checkValue('guardProvider', 'provider', provider, is.having('a ModelProvider', 'getModel'));
  const guarded = new WeakMap<Model, Model>();
  return {
    async getModel(name) {
      const model = await provider.getModel(name);
      const own = typeof options === 'function' ? options(name) : options;
      if (!guarded.has(model)) guarded.set(model, guardModel(keel, model, { name: name || undefined, ...own }));
      return guarded.get(model) as Model;
    },
  };
}

function assemble(events: StreamEvent[]): ModelReply | undefined {
  const last = events.at(-1);
  return last?.type === 'response_done' ? last.response : undefined;
}

/** A `Model` need not tell its name. OpenAI's own keep it in a field that is not public. */
function idOf(model: Model): string | undefined {
  return (model as { _model?: string })._model;
}

/** What the input leaves out, as it would change a call's identity: all that may be called, and where the history is. */
function viewOf(
  { tools, handoffs, prompt, previousResponseId, conversationId }: ModelRequest,
  model: Model,
): InputView<ModelInput> {
  const about = {
    model: idOf(model),
    tools: [...tools, ...handoffs.map(({ toolName: name, toolDescription }) => ({ name, toolDescription }))],
    prompt,
    previous_response_id: previousResponseId,
    conversation: conversationId,
  };
  return {
    open: (given) => ({ ...given, ...about }),
    close: ({ input }: ModelInput, given) => ({ ...given, input }),
  };
}

/** The runner sets this flag when it retries for itself. OpenAI's models then pass `maxRetries: 0` to their client. */
function withoutRetries(request: ModelRequest & { _internal?: object }): typeof request {
  return { ...request, _internal: { ...request._internal, runnerManagedRetry: true } };
}

/** The SDK keeps usage in classes, and the journal takes plain data. */
function withPlainUsage<Response extends { usage: object }>(response: Response): Response {
  return { ...response, usage: structuredClone(response.usage) };
}

async function* withPlainEvents(events: AsyncIterable<StreamEvent>): AsyncGenerator<StreamEvent> {
  for await (const event of events)
    yield event.type === 'response_done' ? { ...event, response: withPlainUsage(event.response) } : event;
}
