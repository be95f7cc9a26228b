import { extractUsage, findProvider } from '@pydantic/genai-prices';
import { expect, test } from 'vitest';
import { countsBy } from './token-usage.ts';
import { countsIn } from './usage-formats.ts';

/** A usage with a different count at every path that the catalogue reads. */
function everyCount({ mappings, root }) {
  const usage = {};
  for (const [index, { path }] of mappings.entries()) {
    const steps = [...[root].flat().slice(1), path].flat();
    const holder = steps.slice(0, -1).reduce((outer, step, at) => {
      if (typeof step === 'string') {
        outer[step] ??= typeof steps[at + 1] === 'string' ? {} : [];
        return outer[step];
      }
      const isIt = (entry) => entry[step.field] === step.match.equals;
      if (!outer.some(isIt)) outer.push({ [step.field]: step.match.equals });
      return outer.find(isIt);
    }, usage);
    holder[steps.at(-1)] = 2 ** index;
  }
  return usage;
}

test.each([
  ['openai', 'chat'],
  ['openai', 'responses'],
  ['anthropic', 'default'],
  ['google', 'default'],
  ['aws', 'default'],
  ['cohere', 'default'],
])("%s's usage (%s) is read as the price catalogue reads it", (providerId, flavor) => {
  const provider = findProvider({ providerId });
  const usage = everyCount(provider.extractors.find(({ api_flavor }) => api_flavor === flavor));
  const listed = extractUsage(provider, { usage, usageMetadata: usage }, flavor).usage;
  expect(listed.input_tokens).toBeGreaterThan(0);
  expect(countsIn(usage, 'provider')).toEqual(countsBy((_name, listedAs) => listed[listedAs]));
});
