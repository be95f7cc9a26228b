import { checkValue, is } from '@evenkeel/core';
import type { FunctionTool, RunContext } from '@openai/agents';
import { type Keel, PermanentError, TransientError } from 'evenkeel';
import { checkToolNames, ToolFailedError, type ToolGuard, type ToolGuardOptions } from 'evenkeel/adapter';
import { onceApproved } from './approvals.ts';
import { type GuardAgentToolOptions, guardAgentTool } from './guard-agent-tool.ts';
import { DOES_NOT_FIT } from './rejected-calls.ts';
import { copyWith, type Details, guardedInvokes, guardFor, withInvoke, withNote } from './tool-call.ts';

/**
 * By tool name: the options of `keel.tool`, or those of `guardAgentTool` for an agent used as a tool. A tool that is left
 * out is a `write`. `false` leaves a tool as it is.
 */
// biome-ignore lint/suspicious/noExplicitAny: the tools come as a list, so a name says nothing of the input's type
export type GuardToolsOptions = Record<string, ToolGuardOptions<any> | GuardAgentToolOptions | false>;

/** What a tool with no `errorFunction` of its own returns in place of any error. */
const HIDDEN_ERROR = 'An error occurred while running the tool. Please try again.';
/** The runner's callback in a call's details. `tool()` calls it once the arguments have passed the schema. */
const PARSED_CALLBACK = 'openai.agents.functionToolParsedInputCallback';

/**
 * Guards tools that `tool()`, `asTool()` or `getAllMcpTools()` has made. Give each `tool()` `errorFunction: null`, or the
 * SDK hides its errors and each counts as `unknown`. Use them inside `keel.run`, with a guarded model.
 */
export function guardTools<const Tools extends readonly { type: string; name: string }[]>(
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
  return tools.map((given): unknown => {
    const tool = given as FunctionTool;
    const own = byName.get(tool.name);
    if (own === false) return tool;
    if (tool.type !== 'function' || guardedInvokes.has(tool.invoke)) {
      if (!own) return tool;
      throw new TypeError(`guardTools: ${tool.name} takes no options, as it is already guarded or is no function tool`);
    }
    if ('on' in tool) return guardAgentTool(tool, own as GuardAgentToolOptions);
    return guardMade(tool, guardFor(keel, tool.name, own as ToolGuardOptions));
  }) as [...Tools];
}

function guardMade(tool: FunctionTool, guard: ToolGuard): FunctionTool {
  const { outputSchema, errorFunction } = tool;
  return withInvoke(tool, async (context, text, details) => {
    const args = JSON.parse(text);
    const outcome = await onceApproved(tool, context, args, details, () =>
      guard(args, ({ signal }) => attempt(tool, context, text, copyWith(details, { signal })), details?.signal),
    );
    if (outcome.status !== 'failed') return outputSchema ? outcome.data : withNote(outcome);
    const error = new ToolFailedError(outcome);
    if (!outputSchema) return error.message;
    if (errorFunction) return errorFunction(context, error, details);
    throw error;
  });
}

/** Invokes the tool, and throws again what the SDK has turned into a result. */
async function attempt(
  tool: FunctionTool,
  context: RunContext,
  text: string,
  details: NonNullable<Details>,
): Promise<unknown> {
  const callback = Object.getOwnPropertySymbols(details).find(({ description }) => description === PARSED_CALLBACK);
  let mayHaveRun = !callback;
  const watched = callback && {
    [callback](parsed: unknown): void {
      mayHaveRun = true;
      Reflect.get(details, callback)(parsed);
    },
  };
  const output = await tool
    .invoke(context, text, copyWith(details, watched ?? {}))
    .catch((cause: Error | undefined) => {
      throw !mayHaveRun && cause?.name === 'InvalidToolInputError'
        ? new PermanentError(DOES_NOT_FIT, { cause })
        : cause;
    });
  if (typeof output !== 'string' || !output.startsWith(HIDDEN_ERROR)) return output;
  // Older versions of the SDK add the error's text.
  const added = output.slice(HIDDEN_ERROR.length).trim();
  if (!mayHaveRun) throw new PermanentError(added || DOES_NOT_FIT);
  warnOfHiddenErrors(tool.name);
  throw new TransientError(added || 'The tool failed, and did not say why.', { reason: 'unknown' });
}

let hasWarned = false;

function warnOfHiddenErrors(name: string): void {
  if (hasWarned) return;
  hasWarned = true;
  process.emitWarning(
    `The SDK hid the error of the tool ${name}, so evenkeel cannot tell a revoked key from an outage. ` +
      'Give each tool() errorFunction: null, or make it with guardTool.',
    { code: 'EVENKEEL_HIDDEN_TOOL_ERROR' },
  );
}
