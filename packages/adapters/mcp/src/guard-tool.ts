import type { Keel } from 'evenkeel';
import type { Arguments, CallResult, ListedTool, ToolCall } from './client.ts';
import { failureRule, InputRequired, needsUser } from './failures.ts';
import { type GuardClientOptions, settingsFor } from './options.ts';
import { sendCall } from './send-call.ts';
import type { Session } from './session.ts';
import { toCallResult } from './to-call-result.ts';

export interface GuardedCall {
  (call: ToolCall): Promise<CallResult>;
  usable(): boolean;
}

export function guardTool(keel: Keel, tool: ListedTool, options: GuardClientOptions, session: Session): GuardedCall {
  const settings = settingsFor(tool, options);
  const { onRefusal: _onRefusal, rules = [], failIf, passThrough, ...rest } = settings;
  // The journal and the loop guard know a call by its arguments alone, so the rest of it travels beside them.
  const calls = new WeakMap<Arguments, ToolCall>();
  const guarded = keel.tool<Arguments, CallResult, unknown>(
    `${options.prefix ?? ''}${tool.name}`,
    (args, context) => sendCall(calls.get(args) as ToolCall, context, settings.effect, session),
    {
      ...rest,
      rules: [...rules, failureRule(tool.name, settings)],
      failIf: (result) => result.isError || failIf?.(result),
      passThrough: (thrown) => needsUser(thrown) || (passThrough?.(thrown) ?? false),
    },
  );

  const guardedCall = async (call: ToolCall): Promise<CallResult> => {
    const args = { ...call.params.arguments };
    calls.set(args, call);
    try {
      return toCallResult(await guarded(args, { signal: call.options?.signal }));
    } catch (thrown) {
      if (thrown instanceof InputRequired) return thrown.result;
      throw thrown;
    }
  };
  return Object.assign(guardedCall, { usable: guarded.usable });
}

/** Answers a call of a tool that the server does not list. Nothing is sent, but a model that insists is in a loop. */
export async function refuseUnknown(keel: Keel, { params }: ToolCall): Promise<CallResult> {
  const { name, arguments: args } = params;
  const message = `There is no tool named ${JSON.stringify(name)}.`;
  const nudge = await keel.current()?.checkLoop({ tool: name, args, result: message, ok: false });
  return toCallResult({
    status: 'failed',
    errors: [{ component: name, kind: 'permanent', reason: 'not_found', message }],
    suggestion: nudge ?? 'Use one of the tools that you were given.',
  });
}
