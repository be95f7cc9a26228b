import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

const PROGRAM = `
  import { registerHooks } from 'node:module';
  let loads = 0;
  registerHooks({ load: (url, context, next) => ((loads += url.includes('genai-prices')), next(url, context)) });
  const { createBudget, createMeter, readUsage } = await import('./index.ts');
  const reply = { model: 'gpt-4o', usage: { prompt_tokens: 1e6, completion_tokens: 0 } };
  async function charged(options) {
    let usd;
    await createMeter(options).charge(createBudget(), {}, async () => reply, { onUsage: (used) => (usd = used.usd) });
    return { usd, loads };
  }
  const seen = [{ tokens: readUsage(reply).inputTokens, loads }];
  seen.push(await charged({ price: { inputPerMillion: 1, outputPerMillion: 1 } }));
  let hasWaited = false;
  setImmediate(() => (hasWaited = true));
  seen.push({ ...(await charged({})), hasWaited });
  await import('@pydantic/genai-prices');
  console.log(JSON.stringify([...seen, loads]));
`;

test("only a list price loads the catalogue, within the same turn of the event loop, and as the app's own copy", () => {
  const args = ['--conditions=evenkeel-source', '--input-type=module', '--eval', PROGRAM];
  expect(JSON.parse(execFileSync(process.execPath, args, { cwd: import.meta.dirname }))).toEqual([
    { tokens: 1e6, loads: 0 },
    { usd: 1, loads: 0 },
    { usd: 2.5, loads: 1, hasWaited: false },
    1,
  ]);
});
