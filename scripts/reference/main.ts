// Generates docs/reference from the JSDoc. Without --update it only checks that the pages are current.
// Either way, it fails if a public function or option has no description.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../workspace.ts';
import { readCatalogue } from './catalogue.ts';
import { PageWriter } from './render.ts';

const FOLDER = join(ROOT, 'docs/reference');
const INTRODUCTION = `# API reference

These pages are generated from the JSDoc in the source. Start with [evenkeel](evenkeel.md): it has \`createKeel\` and the
options of a [keel](evenkeel.md#keeloptions), a [tool](evenkeel.md#tooloptions), a [model](evenkeel.md#modeloptions) and a
[run](evenkeel.md#runoptions). Each name stands on one page. \`evenkeel\` also re-exports the names of the layer packages.`;

const catalogue = readCatalogue();
const problems: string[] = [];
const texts = new Map<string, string>();
for (const page of catalogue.pages) {
  const writer = new PageWriter(catalogue, page);
  texts.set(page.file, writer.write());
  problems.push(...writer.undescribed.map((name) => `${page.name}: ${name} has no JSDoc.`));
}
const rows = catalogue.pages.map(({ name, file, description }) => `| [${name}](${file}) | ${description} |`);
texts.set('README.md', `${INTRODUCTION}\n\n| package | job |\n| --- | --- |\n${rows.join('\n')}\n`);

mkdirSync(FOLDER, { recursive: true });
for (const [file, text] of texts) {
  const path = join(FOLDER, file);
  if (process.argv.includes('--update')) writeFileSync(path, text);
  else if (!existsSync(path) || readFileSync(path, 'utf8') !== text)
    problems.push(`docs/reference/${file} is out of date. Run "pnpm api" and commit it.`);
}

console.log(problems.join('\n') || `Reference: ${catalogue.homes.size} names on ${catalogue.pages.length} pages.`);
process.exitCode = problems.length > 0 ? 1 : 0;
