import { dirname, join } from 'node:path';
import ts from 'typescript';
import { type Package, publishedPackages, ROOT } from '../workspace.ts';

/** One package's page. A name that several packages export stands on one page only. */
export interface Page {
  name: string;
  file: string;
  description: string;
  /** By the specifier that imports them. */
  exports: Map<string, ts.Symbol[]>;
  /** Types that no entry point exports, but that those above mention. */
  supporting: ts.Symbol[];
}

export interface Catalogue {
  checker: ts.TypeChecker;
  pages: Page[];
  homes: Map<ts.Symbol, Page>;
}

/** These entry points are for evenkeel's own packages. */
const NOT_FOR_USERS = /\/(internal|layer)$/;
const FOUNDATIONS = ['@evenkeel/core', '@evenkeel/runtime', '@evenkeel/adapter-kit'];

export const isOurs = (node: ts.Node): boolean => !node.getSourceFile().fileName.includes('/node_modules/');

export const resolved = (checker: ts.TypeChecker, symbol: ts.Symbol): ts.Symbol =>
  symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

/** A name stands with the first package that exports it: a layer, the umbrella, an adapter or program, a foundation. */
function rank({ name, folder }: Package): number {
  if (FOUNDATIONS.includes(name)) return 3;
  if (name === 'evenkeel') return 1;
  return dirname(folder) === join(ROOT, 'packages') ? 0 : 2;
}

/** Reads what each package exports, from its source. */
export function readCatalogue(): Catalogue {
  const packages = publishedPackages()
    .map((one) => ({ ...one, entries: one.entries.filter(({ specifier }) => !NOT_FOR_USERS.test(specifier)) }))
    .sort((a, b) => rank(a) - rank(b));

  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent({ ...config, include: [], files: [] }, ts.sys, ROOT);
  const sources = packages.flatMap(({ entries }) => entries.map(({ source }) => source));
  const program = ts.createProgram(sources, options);
  const checker = program.getTypeChecker();

  const homes = new Map<ts.Symbol, Page>();
  const pages = packages.map(({ name, description, entries }) => {
    const file = `${name.replace('@evenkeel/', '')}.md`;
    const page: Page = { name, file, description, exports: new Map(), supporting: [] };
    for (const { specifier, source } of entries) {
      const module = checker.getSymbolAtLocation(program.getSourceFile(source) as ts.SourceFile) as ts.Symbol;
      const all = checker.getExportsOfModule(module).map((symbol) => resolved(checker, symbol));
      const own = all.filter((symbol) => !homes.has(symbol));
      for (const symbol of own) homes.set(symbol, page);
      if (own.length > 0) page.exports.set(specifier, own);
    }
    return page;
  });
  return { checker, pages, homes };
}
