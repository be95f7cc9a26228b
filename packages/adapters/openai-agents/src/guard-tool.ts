import { checkValue, is } from '@evenkeel/core';
import {
  type FunctionTool,
  ModelBehaviorError,
  type RunContext,
  type ToolExecuteArgument,
  type ToolInputParameters,
  type ToolOptions,
  type ToolOutputSchema,
  tool,
  type UnknownContext,
} from '@openai/agents';
import type { CallContext, Keel } from 'evenkeel';
import { rejectedOutcome, ToolFailedError, type ToolGuardOptions } from 'evenkeel/adapter';
import { onceApproved } from './approvals.ts';
import { findProblem } from './rejected-calls.ts';
import { copyWith, type Details, guardFor, withInvoke, withNote } from './tool-call.ts';

/**
 * Takes the place of the SDK's `tool`, which hides its function's errors from any wrapper. `options` are those of
 * `keel.tool`; without them the tool is a `write`. Use it inside `keel.run`, with a guarded model.
 */
export function guardTool<
  Params extends ToolInputParameters = undefined,
  Context = UnknownContext,
  Result = string,
  Output extends ToolOutputSchema | undefined = undefined,
>(
  keel: Keel,
  definition: ToolOptions<Params, Context, Output>,
  options?: NoInfer<ToolGuardOptions<ToolExecuteArgument<Params>>>,
): ReturnType<typeof tool<Params, Context, Result, Output>> {
  checkValue(
    'guardTool',
    'definition',
    definition,
    is.having('what you would pass to tool(), with its execute', 'execute'),
  );
  const guarded = makeGuarded(keel, definition as ToolOptions<undefined>, options as ToolGuardOptions);
  return guarded as ReturnType<typeof tool<Params, Context, Result, Output>>;
}

function makeGuarded(
  keel: Keel,
  definition: ToolOptions<undefined>,
  options: ToolGuardOptions | undefined,
): FunctionTool {
  const { execute, errorFunction, outputSchema, parameters } = definition;
  // The SDK's own reading of the name and of `needsApproval`.
  const { name, needsApproval } = tool(definition);
  const guard = guardFor(keel, name, options);

  async function guardedExecute(input: string, context?: RunContext, details?: Details): Promise<unknown> {
    const attempt = ({ signal }: CallContext): unknown => execute(input, context, copyWith(details, { signal }));
    const outcome = await onceApproved({ name, needsApproval }, context as RunContext, input, details, () =>
      guard(input, attempt, details?.signal),
    );
    if (outcome.status === 'failed') throw new ToolFailedError(outcome);
    return outputSchema ? outcome.data : withNote(outcome);
  }

  const made = tool({ ...definition, name, execute: guardedExecute, needsApproval: false, errorFunction: null });

  const invoke: FunctionTool['invoke'] = async (context, text, details) => {
    try {
      return await made.invoke(context, text, details);
    } catch (thrown) {
      const isInvalidInput = thrown instanceof ModelBehaviorError && thrown.name === 'InvalidToolInputError';
      const error = isInvalidInput
        ? new ToolFailedError(await rejectedOutcome({ tool: name, ...(await findProblem(parameters, text)) }))
        : thrown;
      // A stop, an abort and a tripwire end the SDK's run.
      if (!(error instanceof ToolFailedError)) throw error;
      if (errorFunction) return errorFunction(context, error, details);
      if (errorFunction === null || outputSchema) throw error;
      return error.message;
    }
  };
  return withInvoke(made, invoke);
}
