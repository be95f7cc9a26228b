// Compiled, never run: guarding must leave a user's types as they were.
import { guardEmbeddingModel, guardModel, guardTools } from '@evenkeel/ai-sdk';
import {
  Experimental_Agent as Agent,
  type EmbeddingModel,
  embed,
  generateObject,
  generateText,
  type LanguageModel,
  streamText,
  tool,
} from 'ai';
import type { Keel } from 'evenkeel';
import { z } from 'zod';

declare const keel: Keel;
declare const given: LanguageModel;
declare const backup: Exclude<LanguageModel, string>;
declare const embedder: EmbeddingModel;
declare const backupEmbedder: Exclude<EmbeddingModel, string>;

const count = tool({ inputSchema: z.object({ word: z.string() }), execute: ({ word }) => ({ letters: word.length }) });
const model = guardModel(keel, given, { fallback: [backup, { run: backup, name: 'backup' }] });
const tools = guardTools(
  keel,
  { count },
  { count: { effect: 'read', fallback: ({ word }) => ({ letters: word.length }) } },
);

const result = await generateText({ model, tools, prompt: '' });
result.staticToolResults[0]?.output.letters satisfies number | undefined;
new Agent({ model, tools });
streamText({ model, tools, prompt: '' });
(await generateObject({ model, schema: z.object({ word: z.string() }), prompt: '' })).object.word satisfies string;
await embed({ model: guardEmbeddingModel(keel, embedder, { fallback: backupEmbedder }), value: '' });
guardModel(keel, given, { compact: (input) => ({ ...input, prompt: input.prompt.slice(-1) }) });

// @ts-expect-error: no such tool
guardTools(keel, { count }, { cuont: { effect: 'read' } });
// @ts-expect-error: a fallback answers in the tool's own shape
guardTools(keel, { count }, { count: { effect: 'read', fallback: () => 'three' } });
// @ts-expect-error: not a language model
guardModel(keel, backupEmbedder);
