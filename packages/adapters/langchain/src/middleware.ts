import { checkOptions, is } from '@evenkeel/core';
import type { LanguageModelLike } from '@langchain/core/language_models/base';
import { AIMessage, type BaseMessage, ToolMessage } from '@langchain/core/messages';
import type { Keel } from 'evenkeel';
import { offeredTools, rejectedOutcome, type ToolGuard } from 'evenkeel/adapter';
import { type AgentMiddleware, createMiddleware } from 'langchain';
import { type GuardModelOptions, idOf, type ModelCaller, modelCaller } from './model-call.ts';
import { stopToAnswer } from './stops.ts';
import { answerToolCall, type GuardToolsOptions, guardFor, toAnswer } from './tool-call.ts';
import { withReply, withSignal } from './wrap-invoke.ts';

export interface GuardMiddlewareOptions {
  /** The effect and options of each of the agent's tools. */
  tools?: GuardToolsOptions;
  /** The options of the agent's model calls. */
  model?: GuardModelOptions;
}

/**
 * Guards the model and the tools of `createAgent`. Put it last in `middleware`, and invoke the agent inside `keel.run`.
 * It has only wrap hooks, which use none of the recursion limit.
 */
export function guardMiddleware(
  keel: Keel,
  options: GuardMiddlewareOptions = {},
): AgentMiddleware<undefined, undefined, unknown> {
  checkOptions('guardMiddleware', options, { tools: is.object, model: is.object });
  const { tools: toolOptions = {}, model: modelOptions = {} } = options;
  const guards = new Map<string, ToolGuard>(
    Object.entries(toolOptions).flatMap(([name, own]) => (own === false ? [] : [[name, guardFor(keel, name, own)]])),
  );
  // Another middleware may choose the model for each call. This first one is made now, so that its options are checked.
  const callers = new Map<string, ModelCaller>([['model', modelCaller(keel, 'model', modelOptions)]]);

  return createMiddleware({
    name: 'evenkeel',

    async wrapModelCall(request, handler) {
      const { model, systemMessage, messages, toolChoice, runtime } = request;
      const name = idOf(model) ?? 'model';
      const call = callers.get(name) ?? modelCaller(keel, name, modelOptions);
      callers.set(name, call);
      const tools = typeof toolChoice === 'object' ? request.tools : offeredTools(keel, request.tools);
      const modelSettings = { ...request.modelSettings, maxRetries: 0 };
      let isReplayed = true;
      const send = async (
        target: LanguageModelLike,
        signal: AbortSignal,
        mended?: BaseMessage[],
      ): Promise<AIMessage> => {
        isReplayed = false;
        const sent = mended?.filter((message) => message !== systemMessage) ?? messages;
        return handler({ ...request, messages: sent, tools, modelSettings, model: withSignal(target, signal) });
      };
      try {
        const reply = await call(model, [systemMessage, ...messages], send, runtime.signal, tools);
        // When a structured response fails its schema, the handler tells the agent to ask again, unseen by any middleware.
        const mustBeRead = isReplayed && request.responseFormat && AIMessage.isInstance(reply);
        return mustBeRead ? await handler({ ...request, model: withReply(model, reply) }) : reply;
      } catch (thrown) {
        // A reply ends the agent with its thread in order. An error would be wrapped, and perhaps retried.
        return new AIMessage((await stopToAnswer(thrown)).message);
      }
    },

    async wrapToolCall(request, handler) {
      const { tool, toolCall, runtime } = request;
      const { name, args } = toolCall;
      if (!tool) {
        const answer = await handler(request);
        if (!ToolMessage.isInstance(answer) || answer.status !== 'error') return answer;
        return rejectedOutcome({ tool: name, args, problem: answer.text }).then(
          (outcome) => toAnswer(toolCall, outcome),
          // The stop has latched, and ends the agent at its next model call.
          (thrown) => stopToAnswer(thrown).then(() => answer),
        );
      }
      if (toolOptions[name] === false) return handler(request);
      const guard = guards.get(name) ?? guardFor(keel, name, undefined);
      guards.set(name, guard);
      const invoke = async (signal: AbortSignal): Promise<unknown> =>
        handler({ ...request, tool: withSignal(tool, signal) });
      return answerToolCall(guard, toolCall, invoke, runtime.signal);
    },
  });
}
