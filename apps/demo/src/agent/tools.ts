import { mkdir, writeFile } from 'node:fs/promises';
import { PermanentError } from 'evenkeel';
import type OpenAI from 'openai';
import { z } from 'zod';
import type { Hit } from '../documents/library.ts';
import { readDocument } from '../documents/read-document.ts';
import { withoutControls } from '../documents/text.ts';

const MAX_READ_CHARS = 4_000;

const text = z.string().trim().min(1);
const count = z.coerce.number().int().min(0).nullish();

const INPUTS = {
  search: z
    .object({ query: text.describe('A few keywords.') })
    .describe('Searches the documents. Gives the best passages, each with its path, offset and length.'),
  read_file: z
    .object({
      path: z.string().min(1).describe('A path that search gave.'),
      offset: count.describe('The character to start at. Default: 0.'),
      length: count.describe(`How many characters to read. Default and most: ${MAX_READ_CHARS}.`),
    })
    .describe('Reads part of a document.'),
  write_draft: z
    .object({ text: text.describe('The section in Markdown, without a heading.') })
    .describe('Saves the finished section.'),
  send_notification: z.object({ text: text.describe('One sentence.') }).describe('Sends the user a message.'),
};

export type ToolName = keyof typeof INPUTS;

/** `input` comes from a model, so each tool checks its own. */
type Tool<Result> = (input: unknown, context?: { signal: AbortSignal }) => Promise<Result>;

export interface Tools {
  search: Tool<Hit[]>;
  /** Absent where there is no cache. */
  searchCache?: Tool<Hit[]>;
  readFile: Tool<{ path: string; text: string }>;
  writeDraft: Tool<{ saved: string }>;
  sendNotification: Tool<unknown>;
}

export interface ToolSettings {
  docs: string;
  /** Drafts go in its `drafts` folder. */
  folder: string;
  /** Of the search service, its cache and the notification inbox. */
  servicesUrl: string;
  hasCache: boolean;
}

/** Plain functions that throw when they fail. Both agents get the same ones. */
export function createTools({ docs, folder, servicesUrl, hasCache }: ToolSettings): Tools {
  return {
    search: async (input, context) => post(`${servicesUrl}/search`, parse(INPUTS.search, input), context?.signal),
    searchCache: hasCache
      ? async (input, context) => post(`${servicesUrl}/cache`, parse(INPUTS.search, input), context?.signal)
      : undefined,

    async readFile(input) {
      const { path, offset, length } = parse(INPUTS.read_file, input);
      const rest = (await readDocument(docs, path)).slice(offset ?? 0);
      return { path, text: rest.slice(0, Math.min(length || MAX_READ_CHARS, MAX_READ_CHARS)) };
    },

    async writeDraft(input) {
      const { section, text } = parse(INPUTS.write_draft.extend({ section: z.int() }), input);
      const saved = `drafts/${section}.md`;
      await mkdir(`${folder}/drafts`, { recursive: true });
      await writeFile(`${folder}/${saved}`, `${withoutControls(text)}\n`);
      return { saved };
    },

    sendNotification: async (input, context) =>
      post(`${servicesUrl}/notifications`, parse(INPUTS.send_notification, input), context?.signal),
  };
}

export async function noSuchTool(input: unknown): Promise<never> {
  const { name, offered } = input as { name: string; offered: string[] };
  throw new PermanentError(`There is no tool named ${name}. The tools are: ${offered.join(', ')}.`);
}

export function describeTools(names: ToolName[]): OpenAI.ChatCompletionTool[] {
  return names.map((name) => {
    const { $schema: _dialect, description, ...parameters } = z.toJSONSchema(INPUTS[name]);
    return { type: 'function', function: { name, description, parameters } };
  });
}

function parse<Input>(schema: z.ZodType<Input>, input: unknown): Input {
  const { success, data, error } = schema.safeParse(input);
  if (success) return data;
  const problems = error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`);
  throw new PermanentError(`The arguments must be a JSON object that fits the schema. ${problems.join('; ')}`);
}

async function post<Result>(url: string, body: object, signal: AbortSignal | undefined): Promise<Result> {
  const response = await fetch(url, { method: 'POST', body: JSON.stringify(body), signal });
  const { ok, status, statusText, headers } = response;
  if (ok) return (await response.json()) as Result;
  throw Object.assign(new Error(`${status} ${statusText}`), { status, headers, body: await response.text() });
}
