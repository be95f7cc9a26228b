import ts from 'typescript';
import { type Catalogue, isOurs, type Page, resolved } from './catalogue.ts';

/** The types whose every member must be described. */
const OPTION_TYPE = /(Options|Settings|Limits|Budget|Submission)$/;
const NAMED_TYPE = ts.SymbolFlags.Interface | ts.SymbolFlags.TypeAlias;

const printer = ts.createPrinter({ removeComments: true });
const print = (node: ts.Node): string => printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile());
const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();
const cell = (text: string): string => oneLine(text).replaceAll('|', '\\|');
const block = (code: string): string => `\`\`\`typescript\n${code}\n\`\`\``;
const isValue = (symbol: ts.Symbol): boolean => (symbol.flags & ts.SymbolFlags.Value) !== 0;
const byKindAndName = (a: ts.Symbol, b: ts.Symbol): number =>
  Number(isValue(b)) - Number(isValue(a)) || a.name.localeCompare(b.name, 'en');

/** A declaration without its body. */
function headOf(node: ts.SignatureDeclarationBase): string {
  const generics = node.typeParameters ? `<${node.typeParameters.map(({ name }) => name.text).join(', ')}>` : '';
  const parameters = node.parameters.map(({ name, type, dotDotDotToken, questionToken, initializer }) => {
    const label = `${dotDotDotToken ? '...' : ''}${ts.isIdentifier(name) ? name.text : 'options'}`;
    return `${label}${questionToken || initializer ? '?' : ''}${type ? `: ${print(type)}` : ''}`;
  });
  return oneLine(`${generics}(${parameters.join(', ')})${node.type ? `: ${print(node.type)}` : ''}`);
}

/** Writes one package's page, and lists in `undescribed` the functions and options that have no JSDoc. */
export class PageWriter {
  readonly undescribed: string[] = [];
  readonly #catalogue: Catalogue;
  readonly #checker: ts.TypeChecker;
  readonly #page: Page;
  /** The types that the entry being written mentions. */
  #mentioned = new Set<ts.Symbol>();

  constructor(catalogue: Catalogue, page: Page) {
    this.#catalogue = catalogue;
    this.#checker = catalogue.checker;
    this.#page = page;
  }

  write(): string {
    const { name, description, exports, supporting } = this.#page;
    const parts = [`# ${name}`, `${description}. This page is generated from the source; see [all pages](README.md).`];
    for (const [specifier, symbols] of exports) {
      symbols.sort(byKindAndName);
      parts.push(`## From '${specifier}'`, symbols.map((symbol) => this.#link(symbol)).join(', '));
      for (const symbol of symbols) parts.push(...this.#entry(symbol));
    }
    if (supporting.length > 0) parts.push('## Supporting types', 'The entries above mention these types.');
    // The list grows as it is written.
    for (const symbol of supporting) parts.push(...this.#entry(symbol));
    return `${parts.filter(Boolean).join('\n\n')}\n`;
  }

  #entry(symbol: ts.Symbol): string[] {
    this.#mentioned = new Set();
    const declarations = (symbol.declarations ?? []).filter(isOurs);
    const summary = this.#docOf(symbol);
    if (!summary && symbol.flags & ts.SymbolFlags.Function) this.undescribed.push(symbol.name);
    const isTyped = symbol.flags & (NAMED_TYPE | ts.SymbolFlags.Class);
    const type = isTyped ? this.#checker.getDeclaredTypeOfSymbol(symbol) : undefined;
    const rows = type && !type.isUnion() ? this.#rows(type, symbol.name, '', OPTION_TYPE.test(symbol.name)) : [];
    const heads = declarations.flatMap((node) => this.#heads(node, rows.length > 0));
    const examples = symbol.getJsDocTags(this.#checker).filter(({ name }) => name === 'example');
    this.#mentioned.delete(symbol);
    return [
      `### ${this.#title(symbol)}`,
      heads.length > 0 ? block(heads.join('\n')) : '',
      summary,
      ...examples.map(({ text }) => block(ts.displayPartsToString(text))),
      rows.length > 0 ? ['| name | type | description |', '| --- | --- | --- |', ...rows].join('\n') : '',
      this.#mentioned.size > 0 ? `See ${Array.from(this.#mentioned, (one) => this.#link(one)).join(', ')}.` : '',
    ];
  }

  /** What a table of members cannot show. */
  #heads(node: ts.Declaration, hasRows: boolean): string[] {
    const signature = (name: string, one: ts.SignatureDeclarationBase): string => {
      for (const part of [...one.parameters.map(({ type }) => type), one.type]) this.#notice(part);
      return `${name}${headOf(one)}`;
    };
    if (ts.isFunctionDeclaration(node)) {
      const isOverloaded = (this.#checker.getSymbolAtLocation(node.name ?? node)?.declarations?.length ?? 0) > 1;
      return node.body && isOverloaded ? [] : [signature(`function ${node.name?.text}`, node)];
    }
    if (ts.isClassDeclaration(node))
      return node.members.filter(ts.isConstructorDeclaration).map((one) => signature(`new ${node.name?.text}`, one));
    if (ts.isInterfaceDeclaration(node) || (ts.isTypeAliasDeclaration(node) && hasRows)) {
      const calls = this.#checker.getTypeAtLocation(node).getCallSignatures();
      return calls.map((call) => signature('', call.getDeclaration()));
    }
    if (ts.isTypeAliasDeclaration(node)) {
      this.#notice(node.type);
      return [node.getText().replace(/^export /, '')];
    }
    if (!ts.isVariableDeclaration(node) || !node.type) return [];
    this.#notice(node.type);
    return [`const ${print(node.name)}: ${oneLine(print(node.type))}`];
  }

  /** A type's members, with those that it inherits, and those of the object types written out inside them. */
  #rows(type: ts.Type, owner: string, prefix: string, isOptions: boolean): string[] {
    return this.#checker.getPropertiesOfType(type).flatMap((member) => {
      const node = member.declarations?.find(isOurs);
      const isErrorName = member.name === 'name' && type.getProperty('stack') !== undefined;
      if (!node || isErrorName || /^(#|__@)/.test(member.name)) return [];
      const summary = this.#docOf(member);
      const name = `${prefix}${member.name}`;
      if (!summary && isOptions) this.undescribed.push(`${owner}.${name} (${node.getSourceFile().fileName})`);
      const label = `\`${name}${member.flags & ts.SymbolFlags.Optional ? '?' : ''}\``;
      const written = (node as ts.PropertySignature).type;
      if (ts.isFunctionLike(node)) for (const { type: given } of node.parameters) this.#notice(given);
      this.#notice(written);
      const inferred = (): string => this.#checker.typeToString(this.#checker.getTypeOfSymbol(member));
      const shown =
        ts.isMethodSignature(node) || ts.isMethodDeclaration(node)
          ? headOf(node)
          : written
            ? print(written)
            : inferred();
      const inner = written && ts.isUnionTypeNode(written) ? written.types : [written];
      const nested = inner
        .filter((one) => one !== undefined && ts.isTypeLiteralNode(one) && /\/\*\*/.test(one.getText()))
        .flatMap((one) => this.#rows(this.#checker.getTypeAtLocation(one as ts.Node), owner, `${name}.`, false));
      return [`| ${label} | \`${cell(shown)}\` | ${cell(summary)} |`, ...nested];
    });
  }

  /** Notes the named types in `node`, and gives those that have no page a place on this one. */
  #notice(node: ts.Node | undefined): void {
    if (!node) return;
    const found = ts.isTypeReferenceNode(node) ? this.#checker.getSymbolAtLocation(node.typeName) : undefined;
    const symbol = found && resolved(this.#checker, found);
    if (symbol?.declarations?.some(isOurs)) {
      const { homes } = this.#catalogue;
      if (!homes.has(symbol) && symbol.flags & NAMED_TYPE) {
        homes.set(symbol, this.#page);
        this.#page.supporting.push(symbol);
      }
      if (homes.has(symbol)) this.#mentioned.add(symbol);
    }
    node.forEachChild((child) => this.#notice(child));
  }

  #docOf(symbol: ts.Symbol): string {
    return ts.displayPartsToString(symbol.getDocumentationComment(this.#checker));
  }

  /** Anchors ignore case, so a function is told from a type of its name by this word. */
  #title(symbol: ts.Symbol): string {
    return symbol.flags & ts.SymbolFlags.Function ? `function ${symbol.name}` : symbol.name;
  }

  #link(symbol: ts.Symbol): string {
    const home = this.#catalogue.homes.get(symbol) as Page;
    const anchor = this.#title(symbol).toLowerCase().replace(' ', '-');
    return `[\`${symbol.name}\`](${home === this.#page ? '' : home.file}#${anchor})`;
  }
}
