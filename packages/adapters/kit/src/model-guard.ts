import type { Codec } from '@evenkeel/checkpoint';
import { checkOptions, checkValue, is, merged, type Options } from '@evenkeel/core';
import type { CallContext, CallSettings, Runtime } from '@evenkeel/runtime';
import { callWithHandler, currentHandler, eitherPassesThrough } from './framework-call.ts';
import { checkedAtItsEnd, type ReplyNeeds, readingReply, replyCheck } from './reply-options.ts';

export interface ModelNeeds<Model> extends Pick<CallSettings, 'passThrough' | 'codec'>, ReplyNeeds {
  /** Reads usage from the framework's reply. */
  usage?(reply: unknown): object | null | undefined;
  /** The name of the model, for when the user gives none. */
  name: string;
  /** The id that a fallback is named and priced by. */
  idOf(model: Model): string | undefined;
}

/** Makes one attempt, with the framework's own model, or with `fallback` where there is one. */
type Send<Model, Input, Reply> = (input: Input, context: CallContext, fallback: Model | undefined) => Promise<Reply>;

export type ModelGuard<Model, Input> = <Reply>(
  input: Input,
  send: Send<Model, Input, Reply>,
  signal?: AbortSignal,
) => Promise<Reply>;

/** These reach `keel.model` inside functions of our own, where it cannot check them. */
const WRAPPED_CHECKS = { failIf: is.fn, output: is.schema, passThrough: is.fn };

/** The user's codec sees a reply first, and the framework's classes that it leaves are still stored. */
function chained(own: Codec | undefined, frameworks: Codec | undefined): Codec | undefined {
  if (!own?.encode || !own.decode || !frameworks) return own ?? frameworks;
  return {
    encode: (value) => frameworks.encode(own.encode(value)),
    decode: (stored) => own.decode(frameworks.decode(stored)),
  };
}

/** Guards a framework's model. The `input` of each call must hold nothing that differs on a resume, such as a random id. */
export function modelGuard<Model extends object, Input>(
  keel: Pick<Runtime, 'model'>,
  options: Options,
  needs: ModelNeeds<Model>,
): ModelGuard<Model, Input> {
  const { name = needs.name, fallback = [], ...settings } = options;
  const owner = `model ${JSON.stringify(name)}`;

  /** The options of one route, which is the framework's own model or a fallback. */
  function routeTo(model: Model | undefined, own: Options): Options {
    checkOptions(owner, { failIf: own.failIf, output: own.output, passThrough: own.passThrough }, WRAPPED_CHECKS);
    const effective = merged<Options>(settings, own);
    return {
      ...own,
      usage: readingReply(effective.usage, needs) ?? needs.usage,
      failIf: replyCheck(effective, needs),
      output: undefined,
      run: async (input: unknown, context: CallContext): Promise<unknown> =>
        checkedAtItsEnd(await currentHandler<Send<Model, unknown, unknown>>()(input, context, model), effective, needs),
    };
  }

  const fallbacks = [fallback].flat().map((given, index) => {
    checkValue(owner, `fallback ${index + 1}`, given, { ...is.object, expected: 'a model' });
    const { run: model, ...own } = 'run' in given ? given : { run: given };
    const id = needs.idOf(model);
    // Two providers may sell one model, and must not share a breaker.
    return { name: `${name}:${id ?? `fallback ${index + 1}`}`, model: id, ...routeTo(model, own) };
  });

  const { run, ...route } = routeTo(undefined, settings);
  const { loop } = settings;
  const guarded = keel.model(name, run, {
    ...route,
    loop: loop?.text ? { ...loop, text: readingReply(loop.text, needs) } : loop,
    codec: chained(settings.codec, needs.codec),
    passThrough: eitherPassesThrough(needs, settings),
    fallback: fallbacks,
  });
  return <Reply>(input: Input, send: Send<Model, Input, Reply>, signal?: AbortSignal) =>
    callWithHandler(guarded, input, send, signal) as Promise<Reply>;
}
