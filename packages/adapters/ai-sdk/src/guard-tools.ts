import { types } from 'node:util';
import { checkOptions, checkValue, is, isStream } from '@evenkeel/core';
import type { InferToolInput, InferToolOutput, Tool, ToolExecutionOptions, ToolSet } from 'ai';
import type { CallContext, Keel } from 'evenkeel';
import {
  checkToolNames,
  plainDataCodec,
  ToolFailedError,
  type ToolGuard,
  type ToolGuardOptions,
  toolGuard,
  withApproval,
} from 'evenkeel/adapter';
import { errorNoter } from './chat/masked-errors.ts';
import { keepNote, toModelOutput } from './model-output.ts';

interface ApprovalOptions {
  /**
   * Where the tool's `needsApproval` is asked. `run` stops the run as `waiting`. `messages` leaves it to the SDK, so whoever
   * supplies the messages can approve a call. Default: `run`.
   */
  approval?: 'run' | 'messages';
}

/** The options of `keel.tool`, by tool name. A tool that is left out is a `write`. `false` leaves a tool as it is. */
export type GuardToolsOptions<Tools extends ToolSet> = {
  [Name in keyof Tools]?:
    | (ToolGuardOptions<InferToolInput<Tools[Name]>, InferToolOutput<Tools[Name]>> & ApprovalOptions)
    | false;
};

/** Mastra's own tools get the call's id under `agent`. */
type Options = ToolExecutionOptions<unknown> & { agent?: { toolCallId: string } };
type Execute = (input: object, options: Options) => unknown;

/** A tool from Mastra's `createTool`. */
interface MastraTool<Input = never> {
  id: string;
  description: string;
  execute?(input: Input, context: never): unknown;
}

/** Guards tools from Mastra's `createTool`, as it does the AI SDK's. */
export function guardTools<Tools extends Record<string, MastraTool>>(
  keel: Keel,
  tools: Tools,
  options?: NoInfer<{
    [Name in keyof Tools]?: Tools[Name] extends MastraTool<infer Input> ? ToolGuardOptions<Input> | false : never;
  }>,
): Tools;
/**
 * Guards each tool that has an `execute`. The tools keep their types: a call gives its usual output, or fails with a
 * `ToolFailedError`. Use them inside `keel.run`, with a model from `guardModel`.
 */
export function guardTools<Tools extends ToolSet>(
  keel: Keel,
  tools: Tools,
  options?: NoInfer<GuardToolsOptions<Tools>>,
): Tools;
export function guardTools(keel: Keel, tools: object, options: object = {}): object {
  checkValue('guardTools', 'tools', tools, is.object);
  checkToolNames('guardTools', options, Object.keys(tools));
  const byName = new Map(Object.entries(options as Record<string, (ToolGuardOptions & ApprovalOptions) | false>));
  const entries = Object.entries(tools as ToolSet).map(([name, tool]) => {
    const own = byName.get(name);
    if (!tool.execute || own === false) return [name, tool];
    const { approval, ...settings } = { ...own };
    checkOptions(`tool ${JSON.stringify(name)}`, { approval }, { approval: is.oneOf('run', 'messages') });
    const guard = toolGuard(keel, name, own && (settings as ToolGuardOptions), { codec: plainDataCodec });
    if (approval !== 'messages') return [name, guardTool(name, tool, guard)];
    const { needsApproval } = tool;
    return [name, { ...guardTool(name, { ...tool, needsApproval: undefined }, guard), needsApproval }];
  });
  return Object.fromEntries(entries);
}

function guardTool(name: string, tool: Tool, guard: ToolGuard): Tool {
  const { needsApproval } = tool;
  const execute = (tool.execute as Execute).bind(tool);

  async function call(input: object, options: Options, onProgress?: (output: unknown) => void): Promise<unknown> {
    const { toolCallId } = options.agent ?? options;
    const noteError = errorNoter(toolCallId);
    const attempt = async ({ signal }: CallContext): Promise<unknown> => {
      const result = execute(input, { ...options, abortSignal: signal });
      if (!isStream(result)) return result;
      // Read to its end here, so that the timeout, the retries and the journal cover all of it.
      let last: unknown;
      for await (last of result) {
        signal.throwIfAborted();
        onProgress?.(last);
      }
      return last;
    };
    const send = (): ReturnType<ToolGuard> => guard(input, attempt, options.abortSignal);
    const policy = async (): Promise<boolean> =>
      typeof needsApproval === 'function' ? needsApproval(input, options) : Boolean(needsApproval);
    const outcome = await (needsApproval === undefined
      ? send()
      : withApproval({ tool: name, callId: toolCallId, input }, policy, send));
    if (outcome.status === 'failed') throw noteError(new ToolFailedError(outcome));
    const { data, ...note } = outcome;
    keepNote(input, toolCallId, note);
    return data;
  }

  const streamed: Execute = (input, options) => withProgress((onProgress) => call(input, options, onProgress));
  return {
    ...tool,
    needsApproval: undefined,
    execute: types.isGeneratorFunction(tool.execute) ? streamed : call,
    toModelOutput: (result) => toModelOutput(tool, result),
  } as Tool;
}

/** What `work` reports as it goes, and then its result, unless that was the last thing reported. */
function withProgress(work: (onProgress: (output: unknown) => void) => Promise<unknown>): AsyncIterable<unknown> {
  return new ReadableStream({
    async start(controller): Promise<void> {
      let last: unknown;
      const result = await work((output) => {
        last = output;
        controller.enqueue(output);
      });
      if (result !== last) controller.enqueue(result);
      controller.close();
    },
  });
}
