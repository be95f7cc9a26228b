import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from '../workspace.ts';

/** Writes each of a page's `typescript` blocks into `home`. They import what `check:docs` does not have. */
function blocksOf(page: string, home: string): string[] {
  const blocks = [...readFileSync(join(ROOT, page), 'utf8').matchAll(/^```typescript\n(.*?)^```/gms)];
  return blocks.map(([, code = ''], index) => {
    const file = join(home, `block-${index}.ts`);
    writeFileSync(file, code);
    return file;
  });
}

/**
 * Compiles `programs` as a user would: against declarations that were made with the workspace's versions, and are read
 * with those in `folder`. Gives the errors in the programs and in those declarations.
 */
export function typeErrors(folder: string, place: string, programs: string[]): string[] {
  const dist = join(folder, place, 'dist');
  const emit = ['--customConditions', 'evenkeel-source', '--emitDeclarationOnly', '--noCheck', '--outDir', dist];
  run('tsc', ['-p', place, ...emit]);

  const { name } = JSON.parse(readFileSync(join(ROOT, place, 'package.json'), 'utf8'));
  // A name that an older version lacks is an error only in the declarations, and silently `any` in the program.
  const compilerOptions = { skipLibCheck: false, paths: { [name]: [join(dist, 'index.d.ts')] } };
  const include = programs.flatMap((program) =>
    program.endsWith('.md') ? blocksOf(program, join(folder, place)) : join(place, program),
  );
  const config = { extends: './tsconfig.json', compilerOptions, include, exclude: ['**/*.test.ts'] };
  writeFileSync(join(folder, 'tsconfig.peers.json'), JSON.stringify(config));
  const { stdout, error } = spawnSync('tsc', ['-p', 'tsconfig.peers.json'], { cwd: folder, encoding: 'utf8' });
  if (error) throw error;
  return stdout.split(/\n(?=\S)/).filter((message) => message.trim() && !/^\S*node_modules\//.test(message));
}
