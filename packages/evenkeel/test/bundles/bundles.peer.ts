import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { afterAll, expect, onTestFinished, test } from 'vitest';

const CATALOGUE = '@pydantic/genai-prices';
const USUAL = { bundle: true, minify: true, platform: 'node', format: 'esm', conditions: ['evenkeel-source'] };
const kB = (bytes) => Math.round(bytes / 1000);

/** The code that is loaded at start-up: the entry point, and the chunks that it imports statically. */
async function loadedFirst(names, options) {
  const stdin = { contents: `export { ${names} } from '../../src/index.ts'`, resolveDir: import.meta.dirname };
  const { outputFiles, metafile } = await build({
    ...USUAL,
    stdin,
    outdir: 'out',
    write: false,
    metafile: true,
    ...options,
  });
  const paths = new Set(['out/stdin.js']);
  for (const path of paths)
    for (const one of metafile.outputs[path].imports)
      if (one.kind === 'import-statement' && !one.external) paths.add(one.path);
  const text = outputFiles
    .flatMap((file) => ([...paths].some((path) => file.path.endsWith(path)) ? file.text : []))
    .join('');
  const sources = [...paths].flatMap((path) => Object.entries(metafile.outputs[path].inputs));
  const has = (pattern) => sources.some(([source, { bytesInOutput }]) => bytesInOutput > 0 && pattern.test(source));
  return { text, size: kB(Buffer.byteLength(text)), has };
}

const rows = [];
afterAll(() =>
  console.log(
    ['| import | one file | with code splitting | gzipped |', '| --- | --- | --- | --- |', ...rows].join('\n'),
  ),
);

// The most is about a fifth above today's size, so that only a new dependency or a lost tree-shake reaches it.
test.each([
  ['classify', 90],
  ['retry', 105],
  ['readUsage', 20],
  ['createBudget', 150],
  ['createKeel', 700],
  ['createKeel, sqliteStore', 720],
])('%s starts with at most %i kB, and holds only what it uses', async (names, most) => {
  const [whole, split] = [await loadedFirst(names), await loadedFirst(names, { splitting: true })];
  rows.push(`| \`${names}\` | ${whole.size} kB | ${split.size} kB | ${kB(gzipSync(split.text).length)} kB |`);
  expect(split.size).toBeLessThanOrEqual(most);
  expect(split.has(/genai-prices/)).toBe(false);
  expect(whole.has(/genai-prices/)).toBe(names.includes('createKeel'));
  expect(whole.has(/\/sqlite-[\w-]+\.ts$/)).toBe(names.includes('sqlite'));
  expect(whole.has(/zod\/.*locales\/fr/)).toBe(false);
});

test.each([
  ['one ES module', {}, 2.5],
  ['one CommonJS file', { format: 'cjs', logLevel: 'error' }, 2.5],
  ['chunks', { splitting: true }, 2.5],
  ['one file without the catalogue', { external: [CATALOGUE] }, 'budget'],
  ['one file with another module in its place', { alias: { [CATALOGUE]: 'node:os' } }, 'budget'],
])('a dollar budget holds in %s, away from node_modules', async (_shape, options, listed) => {
  const outdir = mkdtempSync(join(tmpdir(), 'evenkeel-bundle-'));
  onTestFinished(() => rmSync(outdir, { recursive: true }));
  const extension = options.format === 'cjs' ? '.cjs' : '.mjs';
  const entryPoints = [join(import.meta.dirname, 'priced-call.ts')];
  await build({ ...USUAL, entryPoints, outdir, outExtension: { '.js': extension }, ...options });
  const printed = execFileSync(process.execPath, [`priced-call${extension}`], { cwd: outdir, env: {} });
  expect(JSON.parse(printed)).toEqual({ inputTokens: 1_000_000, listed, own: 1 });
});
