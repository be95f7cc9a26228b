import { checkValue, is } from '@evenkeel/core';
import type { CallContext, Keel } from 'evenkeel';
import { type ModelGuardOptions, modelGuard, offeredTools, storeResultsWith, viewInput } from 'evenkeel/adapter';
import { forCaller, forLayers } from './endings.ts';
import { hidingFrameworkMetadata } from './framework-metadata.ts';
import { withNotes } from './model-output.ts';
import { openStream } from './open-stream.ts';
import type { AnyModel, CallOptions, GenerateResult, Model, StreamPart, StreamResult } from './provider-types.ts';
import { withNudges } from './rejected-calls.ts';
import { defaultProvider, upToDate } from './resolve-model.ts';
import { markingRestart } from './restarts.ts';
import { resultCodec } from './result-codec.ts';
import { streamReport } from './stream-failure.ts';
import { closingCalls, finishingLast, throwingErrors } from './stream-parts.ts';
import { assemble, type ModelReply } from './whole-reply.ts';

/** What `estimate` and `compact` are given: the SDK's call options, and the model's id. */
export type ModelInput = Omit<CallOptions, 'abortSignal' | 'headers'> & { model: string };

/** The options of `keel.model`. */
export type GuardModelOptions = ModelGuardOptions<AnyModel, ModelInput, ModelReply, StreamPart>;

const isModel = is.having(
  "a provider's model, such as openai('gpt-5'), or an id, such as 'openai/gpt-5'",
  'doGenerate',
);

storeResultsWith(resultCodec);

/**
 * Guards a model for `generateText`, `streamText` and `ToolLoopAgent`. Use it inside `keel.run`. The SDK does not retry
 * the errors that it throws, so `maxRetries` can stay as it is.
 */
export function guardModel(keel: Keel, modelOrId: AnyModel | string, options: GuardModelOptions = {}): Model {
  const model = typeof modelOrId === 'string' ? defaultProvider().languageModel(modelOrId) : modelOrId;
  checkValue('guardModel', 'model', model, isModel);
  const guard = modelGuard(keel, options, {
    name: `${model.provider}:${model.modelId}`,
    idOf: ({ modelId }) => modelId,
    assemble,
  });

  async function call<Reply>(
    { abortSignal, headers, ...params }: CallOptions,
    send: (model: AnyModel, options: CallOptions) => Promise<Reply>,
    isStreamed = false,
  ): Promise<Reply> {
    const isForced = params.toolChoice?.type === 'tool';
    const tools = params.tools && !isForced ? offeredTools(keel, params.tools) : params.tools;
    const prompt = hidingFrameworkMetadata(withNotes(await withNudges(params.prompt)));
    const input = { ...params, tools, prompt, model: model.modelId };
    const attempt = ({ model: _id, ...given }: ModelInput, { signal }: CallContext, target = model): Promise<Reply> =>
      send(target, { ...given, headers, abortSignal: signal });
    // The SDK opens a stream before the model answers. With a view, the timeout can still end such a stream.
    if (isStreamed) viewInput<ModelInput>(input, { open: (given) => given, close: (request) => request });
    return guard(input, attempt, abortSignal);
  }

  // The SDK is to treat the guarded model as it would the model itself, whatever the version of its provider.
  const { specificationVersion, provider, modelId, supportedUrls } = upToDate(model);
  return {
    specificationVersion,
    provider,
    modelId,
    supportedUrls,

    async doGenerate(params) {
      let live: GenerateResult | undefined;
      const saved = await call(params, async (target, given): Promise<GenerateResult> => {
        // Mastra's own models add a stream of the same reply, which Mastra makes again.
        const { stream: _again, ...reply }: GenerateResult & { stream?: unknown } =
          await upToDate(target).doGenerate(given);
        live = forLayers(reply);
        // The request repeats the whole conversation, and headers can hold cookies, so neither is saved.
        return { ...live, request: undefined, response: { ...live.response, headers: undefined } };
      });
      const response = { ...saved.response, headers: live?.response?.headers };
      return forCaller(specificationVersion, { ...saved, request: live?.request, response });
    },

    async doStream(params) {
      const report = streamReport(specificationVersion, params);
      let opened: StreamResult | undefined;
      try {
        const parts = await call(
          params,
          async (target, given) => {
            opened = await openStream(target, given);
            return closingCalls(throwingErrors(opened.stream));
          },
          true,
        );
        const marked = markingRestart(params.prompt, parts);
        return { ...opened, stream: ReadableStream.from(finishingLast(specificationVersion, marked, report)) };
      } catch (error) {
        // After an abort or a stop the run cannot complete, so the SDK may end its stream in the usual way.
        if (params.abortSignal?.aborted || keel.current()?.signal.aborted) throw error;
        return { stream: ReadableStream.from(report.failed(error, false)) };
      }
    },
  };
}
