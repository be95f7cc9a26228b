// What the framework adapters share. Use it to write one for another framework.
import * as kit from '@evenkeel/adapter-kit';
import type { Fallback, ModelOptions, ToolOptions } from './call-options.ts';
import type { Keel } from './keel.ts';
import type { Run } from './run-types.ts';

export * from '@evenkeel/adapter-kit';
export { type ChatTurnsOptions, chatTurns } from './chat-turns.ts';

/** The options of `keel.tool`, for a tool whose type is fixed by its framework. */
export type ToolGuardOptions<Input = unknown, Output = unknown> = ToolOptions<
  Input,
  Output,
  Output,
  ToolFallback<Input, Output> | readonly ToolFallback<Input, Output>[]
>;

type ToolFallback<Input, Output> = Fallback<Input, Output, Pick<ToolOptions<Input>, 'cost'>>;

/** What `usage` and `codec` are given: a whole reply, or each chunk of a streamed one. */
type Pieces<Input, Reply, Chunk> = Pick<ModelOptions<Input, Reply | AsyncIterable<Chunk>>, 'usage' | 'codec'>;

/** The options of `keel.model`. `failIf` and `output` check a streamed reply at its end, and never change a reply. */
export interface ModelGuardOptions<Model, Input, Reply = unknown, Chunk = never>
  extends Omit<ModelOptions<Input, Reply>, 'fallback' | 'usage' | 'codec'>,
    Pieces<Input, Reply, Chunk> {
  /** Names the model in events, in the journal and to its breaker. Default: the model's id, where it tells it. */
  name?: string;
  /** Tried in order when the model fails. Default: none. */
  fallback?: ModelFallback<Model, Input, Reply, Chunk> | readonly ModelFallback<Model, Input, Reply, Chunk>[];
}

/** What a fallback of `keel.model` can be told. */
type RouteOption = Exclude<keyof Extract<ModelOptions['fallback'], { run: unknown }>, 'run'>;

/** One of the framework's models, not guarded, or one with a name and settings of its own. */
export type ModelFallback<Model, Input, Reply = unknown, Chunk = never> =
  Model | ({ run: Model } & Pick<ModelGuardOptions<Model, Input, Reply, Chunk>, RouteOption>);

// The kit knows no layer's options, so these three get their exact types here.

/** Guards a framework's tool. Without options it is a `write`. `needs` holds what the framework adds to them. */
export const toolGuard = kit.toolGuard as unknown as (
  keel: Keel,
  name: string,
  options?: ToolGuardOptions,
  needs?: Pick<ToolOptions, 'passThrough' | 'codec'>,
) => kit.ToolGuard;

/** Guards a framework's model. The `input` of each call must hold nothing that differs on a resume, such as a random id. */
export const modelGuard = kit.modelGuard as unknown as <Model extends object, Input>(
  keel: Keel,
  // biome-ignore lint/suspicious/noExplicitAny: each adapter states its own reply in the options that it offers
  options: ModelGuardOptions<Model, Input, any, any>,
  needs: kit.ModelNeeds<Model> & Pick<ModelOptions, 'usage'>,
) => kit.ModelGuard<Model, Input>;

/** The run that the calling code is in. `tool` is named in the error if there is none. */
export const runAround = kit.runAround as (tool: string) => Run;
