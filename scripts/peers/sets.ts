import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { minVersion } from 'semver';
import { ROOT } from '../workspace.ts';

/** Other people's packages, and the checks to run with them in place of the workspace's own versions. */
export interface PeerSet {
  name: string;
  /** Exact versions. The rest is installed as it stood on the day after the latest of these came out. */
  lowest?: Record<string, string>;
  /** What else to install, as npm takes it. */
  install: string[];
  /** The workspace folders that get these versions. The first is the one under test. */
  folders: string[];
  /** The arguments of each run of vitest. */
  tests: string[][];
  /** What must compile against the first folder's declarations: programs there, or a page's `typescript` blocks. */
  types?: string[];
}

export const specsOf = (versions: Record<string, string> = {}): string[] =>
  Object.entries(versions).map(([name, version]) => `${name}@${version}`);

const adapter = (name: string): string => `packages/adapters/${name}`;

/** The lowest version of each alternative in each of an adapter's peer ranges. */
function floorsOf(name: string): [peer: string, floors: string[]][] {
  const { peerDependencies } = JSON.parse(readFileSync(join(ROOT, adapter(name), 'package.json'), 'utf8'));
  return Object.entries<string>(peerDependencies)
    .filter(([, range]) => !range.startsWith('workspace:'))
    .map(([peer, range]) => [peer, range.split('||').map((one) => String(minVersion(one)))]);
}

const lowestOf = (name: string, ...install: string[]): PeerSet => ({
  name: `${name}-lowest`,
  lowest: Object.fromEntries(floorsOf(name).map(([peer, [floor = '']]) => [peer, floor])),
  install,
  folders: [adapter(name)],
  tests: [[`${adapter(name)}/src`]],
  types: ['type-checks'],
});

/** The lowest and the newest of each major version. The workspace itself has the newest of the last. */
function aiSdkSets(): PeerSet[] {
  const floors = Object.fromEntries(floorsOf('ai-sdk')).ai ?? [];
  return floors.flatMap((floor) => {
    const major = Number.parseInt(floor, 10);
    // The providers' major versions are three behind the SDK's, and the OpenAI-compatible one's four.
    const providers = [
      ...['openai', 'anthropic', 'google'].map((name) => `@ai-sdk/${name}@${major - 3}`),
      `@ai-sdk/openai-compatible@${major - 4}`,
    ];
    const bills = ['same-dollars', 'replay', 'embeddings'].map((name) => `${adapter('bills')}/src/${name}`);
    // The first providers for 5 and 6 have no Interactions API, and 5 takes a search only from a tool that it offered.
    const lacking = { 5: 'Gemini Interactions|ten web searches', 6: 'Gemini Interactions' }[major] ?? '$';
    const checks = {
      folders: [adapter('ai-sdk'), adapter('bills')],
      tests: [[`${adapter('ai-sdk')}/src`], [...bills, `--testNamePattern=^(?!${lacking}).*AI SDK`]],
      types: ['type-checks/tools.ts', 'type-checks/chat.ts', ...(major >= 7 ? ['type-checks/approvals.ts'] : [])],
    };
    const lowest = { name: `ai-${major}-lowest`, lowest: { ai: floor }, install: [...providers, 'zod'], ...checks };
    const newest = { name: `ai-${major}`, install: [`ai@${major}`, ...providers, 'zod'], ...checks };
    return floor === floors.at(-1) ? [lowest] : [lowest, newest];
  });
}

export const SETS: PeerSet[] = [
  ...aiSdkSets(),
  {
    name: 'mastra',
    install: ['@mastra/core@1.85.0', 'ai@7.1', '@ai-sdk/openai@4.0', 'zod@4'],
    folders: [adapter('ai-sdk')],
    tests: [[`${adapter('ai-sdk')}/test/mastra`]],
    types: ['docs/mastra.md'],
  },
  {
    name: 'runtimes',
    install: ['bun@1.5.0', 'workerd@1.20261211.1', 'esbuild@0.28'],
    folders: [adapter('ai-sdk')],
    tests: [[`${adapter('ai-sdk')}/test/runtimes`]],
  },
  {
    name: 'bundles',
    install: ['esbuild@0.28'],
    folders: ['packages/evenkeel'],
    tests: [['packages/evenkeel/test/bundles']],
  },
  lowestOf('langchain', '@langchain/openai', 'zod'),
  lowestOf('openai-agents', 'openai', 'zod'),
  lowestOf('mcp', '@modelcontextprotocol/server', '@hono/node-server', 'zod'),
  {
    name: 'otel-lowest',
    // The tests use today's SDK, which takes the lowest API.
    install: [...specsOf(lowestOf('otel').lowest), '@opentelemetry/sdk-trace-node@2', '@opentelemetry/sdk-metrics@2'],
    folders: [adapter('otel')],
    tests: [[`${adapter('otel')}/src`]],
    types: ['examples'],
  },
  // These two are no peers, but users bring their own: a schema, and a pool. 3.24 is the first zod with Standard Schema.
  {
    name: 'zod-3',
    install: ['zod@3.24.0'],
    folders: ['packages/core', 'packages/errors', 'packages/evenkeel'],
    tests: [['core/src/standard-schema', 'errors/src/check-result', 'evenkeel/src/calls/tool.test']],
  },
  {
    name: 'pg-8',
    install: ['pg@8.7.1'],
    folders: [adapter('postgres')],
    tests: [[`${adapter('postgres')}/src/conformance`, `${adapter('postgres')}/src/postgres-store`]],
  },
];
