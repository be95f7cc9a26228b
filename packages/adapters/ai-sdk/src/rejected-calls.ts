import { reportRejected } from 'evenkeel/adapter';
import type { Prompt } from './provider-types.ts';

/** How the text of a `ToolFailedError` starts. The loop guard has seen those calls already. */
const GUARDED_FAILURE = '{"status":"failed"';

/** Why the call was turned away, if it was. Mastra says so in JSON. */
function problemIn({ type, value }: { type: string; value?: unknown }): string | undefined {
  if (type === 'error-text') return String(value).startsWith(GUARDED_FAILURE) ? undefined : String(value);
  const { validationErrors, message } = Object(value);
  return type === 'error-json' && validationErrors ? String(message) : undefined;
}

/**
 * A call that fails its tool's input schema, or names no tool, never reaches `execute`. It shows only as an error in the
 * next prompt, so that is where it is counted, and where a nudge is added.
 */
export async function withNudges(prompt: Prompt): Promise<Prompt> {
  const [asked, answered] = prompt.slice(-2);
  if (asked?.role !== 'assistant' || answered?.role !== 'tool') return prompt;

  const content = [...answered.content];
  for (const [index, part] of content.entries()) {
    if (part.type !== 'tool-result') continue;
    const problem = problemIn(part.output);
    if (problem === undefined) continue;
    const call = asked.content
      .filter((one) => one.type === 'tool-call')
      .find((one) => one.toolCallId === part.toolCallId);
    const nudge = await reportRejected({ tool: part.toolName, args: call?.input, problem });
    if (nudge)
      content[index] = { ...part, output: { ...part.output, type: 'error-text', value: `${problem}\n${nudge}` } };
  }
  return prompt.with(-1, { ...answered, content });
}
