import { checkValue, is } from '@evenkeel/core';
import type { BaseLanguageModelInput, LanguageModelLike } from '@langchain/core/language_models/base';
import { type AIMessage, type BaseMessage, coerceMessageLikeToMessage, type ToolCall } from '@langchain/core/messages';
import { type Runnable, type RunnableConfig, RunnableLambda } from '@langchain/core/runnables';
import type { StructuredToolInterface } from '@langchain/core/tools';
import type { Keel } from 'evenkeel';
import { checkToolNames, ToolFailedError, type ToolGuard } from 'evenkeel/adapter';
import { type GuardModelOptions, idOf, modelCaller } from './model-call.ts';
import { answerToolCall, attempt, type GuardToolsOptions, guardFor } from './tool-call.ts';

/**
 * Guards tools for a `ToolNode`, or for a node of your own. Invoked with a tool call, one always answers with a message.
 * Invoked with bare arguments, it gives its usual result or rejects with a `ToolFailedError`.
 */
export function guardTools<const Tools extends readonly StructuredToolInterface[]>(
  keel: Keel,
  tools: Tools,
  options: GuardToolsOptions = {},
): [...Tools] {
  checkValue('guardTools', 'tools', tools, is.array);
  checkToolNames(
    'guardTools',
    options,
    tools.map(({ name }) => name),
  );
  const byName = new Map(Object.entries(options));
  return tools.map((tool) => {
    const own = byName.get(tool.name);
    return own === false ? tool : guardTool(tool, guardFor(keel, tool.name, own));
  }) as [...Tools];
}

function guardTool(tool: StructuredToolInterface, guard: ToolGuard): StructuredToolInterface {
  async function invoke(input: unknown, config?: RunnableConfig): Promise<unknown> {
    const original = (signal: AbortSignal): Promise<unknown> => tool.invoke(input, { ...config, signal });
    if ((input as ToolCall | undefined)?.type === 'tool_call')
      return answerToolCall(guard, input as ToolCall, original, config?.signal);
    const outcome = await guard(input, (context) => attempt(original, context), config?.signal);
    if (outcome.status === 'failed') throw new ToolFailedError(outcome);
    return outcome.data;
  }
  return Object.assign(Object.create(tool), { invoke });
}

/** Guards a chat model for a node of your own. Bind its tools first, and those of each fallback. */
export function guardModel<Reply>(
  keel: Keel,
  model: Runnable<BaseLanguageModelInput, Reply>,
  options: NoInfer<GuardModelOptions<Reply extends BaseMessage ? AIMessage : Reply>> = {},
): Runnable<BaseLanguageModelInput, Reply> {
  checkValue('guardModel', 'model', model, is.having('a chat model', 'invoke'));
  const primary = model as LanguageModelLike;
  const call = modelCaller(keel, idOf(primary) ?? 'model', options);
  return RunnableLambda.from((input: BaseLanguageModelInput, config: RunnableConfig) => {
    const send = (target: LanguageModelLike, signal: AbortSignal, mended?: BaseMessage[]): Promise<Reply> =>
      target.invoke(mended ?? input, { ...config, signal, maxRetries: 0 } as RunnableConfig) as Promise<Reply>;
    return call(primary, toMessages(input), send, config.signal);
  });
}

function toMessages(input: BaseLanguageModelInput): BaseMessage[] {
  if (typeof input === 'string') return [coerceMessageLikeToMessage(input)];
  return Array.isArray(input) ? input.map(coerceMessageLikeToMessage) : input.toChatMessages();
}
