// A stream loses some of what it says on the way through the SDK: its service tier, the finer counts of its usage, the
// cost that it states, a finish reason that the SDK does not know, and its closing `[DONE]`. This puts them into the
// `finish` part, so that the call is priced right and a whole reply is not taken for one that was cut.
import { type Ending, forLayers } from './endings.ts';
import type { AnyModel, CallOptions, StreamPart, StreamResult } from './provider-types.ts';
import { upToDate } from './resolve-model.ts';

const DONE = '[DONE]';
const TAIL_BYTES = 32;
const LOSSY_BEFORE_7 = /^(?:anthropic|google)\./;

/** How the SDK's own chat models, and those built on its OpenAI-compatible one, are made. */
interface ChatModel {
  constructor: new (modelId: string, config: object) => AnyModel;
  config?: { provider?: string; fetch?: typeof fetch };
}

/** Opens any model's stream. */
export async function openStream(model: AnyModel, options: CallOptions): Promise<StreamResult> {
  const isChat = model.provider.endsWith('.chat');
  const losesUsage = model.specificationVersion !== 'v4' && LOSSY_BEFORE_7.test(model.provider);
  if (!isChat && !losesUsage) return upToDate(model).doStream(options);
  let tail = Buffer.alloc(0);
  const keepTail = (bytes: Uint8Array): void => {
    tail = Buffer.concat([tail, bytes.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
  };
  const result = await upToDate(isChat ? withListener(model, keepTail) : model).doStream({
    ...options,
    includeRawChunks: true,
  });

  const whole: NonNullable<Ending['usage']['raw']> = {};
  let statedReason: string | undefined;
  const transform = (part: StreamPart, to: TransformStreamDefaultController<StreamPart>): void => {
    if (part.type === 'raw') {
      const { usage, message, usageMetadata, service_tier, choices } = Object(part.rawValue);
      const counts = { ...(usage ?? message?.usage ?? usageMetadata), ...(service_tier && { service_tier }) };
      for (const name of Object.keys(counts)) whole[name] = counts[name] ?? whole[name];
      statedReason = choices?.[0]?.finish_reason || statedReason;
      if (options.includeRawChunks) to.enqueue(part);
    } else if (part.type === 'finish') {
      let { finishReason, usage } = forLayers(part);
      const sign = statedReason ?? (tail.toString().trimEnd().endsWith(DONE) ? DONE : undefined);
      const isUnexplained = finishReason.raw === undefined && /^(?:other|interrupted)$/.test(finishReason.unified);
      if (isUnexplained && sign) finishReason = { unified: 'other', raw: sign };
      if (!isChat || 'prompt_tokens' in whole) usage = { ...usage, raw: { ...usage.raw, ...whole } };
      to.enqueue({ ...part, finishReason, usage });
    } else to.enqueue(part);
  };
  return { ...result, stream: result.stream.pipeThrough(new TransformStream({ transform })) };
}

/** A copy of the model that shows `onBytes` what its provider sends. A model that is made in another way stays as it is. */
function withListener(model: AnyModel, onBytes: (bytes: Uint8Array) => void): AnyModel {
  const { constructor: Model, config } = model as unknown as ChatModel;
  // A copy would lose a method that was put on the model itself.
  if (Model.length !== 2 || config?.provider !== model.provider || Object.hasOwn(model, 'doStream')) return model;
  const transform = (bytes: Uint8Array, to: TransformStreamDefaultController<Uint8Array>): void => {
    onBytes(bytes);
    to.enqueue(bytes);
  };
  const listen: typeof fetch = async (...request) => {
    const response = await (config.fetch ?? fetch)(...request);
    if (!response.ok || !response.body) return response;
    return new Response(response.body.pipeThrough(new TransformStream({ transform })), response);
  };
  return new Model(model.modelId, { ...config, fetch: listen });
}
