import { hash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { cutText } from '@evenkeel/core';
import { loadBundle } from '#bundle';
import type { Account } from '../account/account.ts';
import { count } from '../account/format.ts';
import { MAX_VALUE_CHARS } from '../account/shown.ts';
import { CliError } from '../cli-error.ts';

/** About how much of its calls' arguments and results a page holds. A browser would choke on all those of a long run. */
const VALUES_CHARS = 40_000_000;

const allowed = (source: string): string => `'sha256-${hash('sha256', source, 'base64')}'`;

function toFit(runs: Account[]): Account[] {
  const lengths = runs.flatMap(({ calls }) =>
    calls.flatMap(({ input, value }) => [input?.length ?? 0, value?.length ?? 0]),
  );
  const sizeAt = (most: number): number => lengths.reduce((sum, length) => sum + Math.min(length, most), 0);
  if (sizeAt(Infinity) <= VALUES_CHARS) return runs;
  let most = MAX_VALUE_CHARS;
  while (sizeAt(most) > VALUES_CHARS) most = Math.floor(most / 2);
  const cut = (text: string | undefined): string | undefined => text && cutText(text, most);
  return runs.map((run) => ({
    ...run,
    gaps: [...run.gaps, `To keep this page small, arguments and results are cut to ${count(most)} characters.`],
    calls: run.calls.map((call) => ({ ...call, input: cut(call.input), value: cut(call.value) })),
  }));
}

async function renderPage(runs: Account[]): Promise<string> {
  const { script, style } = await loadBundle('report');
  // Only this script and this style may run, and nothing may be fetched, whatever a tool wrote.
  const policy = `default-src 'none'; script-src ${allowed(script)}; style-src ${allowed(style)}; base-uri 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>evenkeel report</title>
<style>${style}</style>
<script type="module">${script}</script>
</head>
<body>
<noscript>This page draws its runs with JavaScript.</noscript>
<div id="app"></div>
<script type="application/json" id="runs">${JSON.stringify(toFit(runs)).replaceAll('<', '\\u003c')}</script>
</body>
</html>
`;
}

/** Writes one page that needs no other file and no network. */
export async function writePage(runs: Account[], path: string): Promise<void> {
  const html = await renderPage(runs);
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, html, { mode: 0o600 });
  } catch (cause) {
    throw new CliError('unwritable', `Cannot write ${path}: ${(cause as Error).message}`, { cause });
  }
}
