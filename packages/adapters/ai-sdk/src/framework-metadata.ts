import { isObject } from '@evenkeel/core';
import type { Prompt } from './provider-types.ts';

/**
 * The names in `providerOptions` under which a framework keeps its own records, such as when it made a message. They
 * differ on a resume, and no provider reads them. Every other name stays part of a call's identity, since the calls that
 * are already saved are found by it.
 */
const FRAMEWORKS = ['mastra'];

type Holder = { providerOptions?: Record<string, unknown> };

/** The same prompt, with those records not enumerable. The journal passes over them, and a middleware still finds them. */
export const hidingFrameworkMetadata = (prompt: Prompt): Prompt =>
  prompt.map((message) =>
    hiding(Array.isArray(message.content) ? { ...message, content: message.content.map(hiding) } : message),
  ) as Prompt;

/** True for a prompt that such a framework made, in a loop of its own. */
export const isFromFramework = (prompt: Prompt): boolean =>
  prompt.some((message) => [message, message.content].flat().some((holder) => namesIn(Object(holder)).length > 0));

const namesIn = ({ providerOptions }: Holder): string[] =>
  isObject(providerOptions) ? FRAMEWORKS.filter((name) => name in providerOptions) : [];

function hiding<Given extends Holder>(holder: Given): Given {
  const found = namesIn(holder);
  if (found.length === 0) return holder;
  const providerOptions = { ...holder.providerOptions };
  for (const name of found) Object.defineProperty(providerOptions, name, { enumerable: false });
  return { ...holder, providerOptions };
}
