// Prints the tables of docs/benchmarks.md#frameworks: each scenario in each framework, alone, guarded, and with heal.
// Arguments are the ids of the scenarios to run. Default: all.
import { setTimeout as delay } from 'node:timers/promises';
import { type Driver, type Mode, SCENARIOS, type Scenario } from '../src/index.ts';

type Observed = Awaited<ReturnType<Scenario['observe']>>;

const ADAPTERS = ['ai-sdk', 'langchain', 'openai-agents'];
const SIDES: Record<string, Omit<Mode, 'stream'>> = {
  Alone: { guarded: false },
  Guarded: { guarded: true, options: {} },
  'Guarded, with `heal`': { guarded: true, options: { heal: true } },
};
/** A trial that takes longer than this is mostly waiting, so the next one may start. */
const OVERLAP_AFTER_MS = 4_000;
/** Shorter times are noise. */
const SHOWN_FROM_MS = 10_000;

const ids = process.argv.slice(2);
const unknown = ids.find((id) => !SCENARIOS.some((scenario) => scenario.id === id));
if (unknown)
  throw new Error(`There is no scenario ${unknown}. The ids are ${SCENARIOS.map(({ id }) => id).join(', ')}.`);
const chosen = SCENARIOS.filter(({ id }) => ids.length === 0 || ids.includes(id));

const drivers: Driver[] = [];
for (const adapter of ADAPTERS) drivers.push((await import(`../../${adapter}/test/driver.ts`)).driver);

let turn: Promise<unknown> = Promise.resolve();

function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const before = turn;
  const result = before.then(work);
  turn = before.then(() => Promise.race([result, delay(OVERLAP_AFTER_MS)]));
  return result;
}

async function trial(scenario: Scenario, driver: Driver, mode: Mode): Promise<Observed> {
  const startedAt = performance.now();
  const {
    ending = '',
    finished,
    requests = 0,
    'tool runs': runs,
    'e-mails': emails,
  } = await scenario.observe(driver, mode);
  const elapsedMs = performance.now() - startedAt;
  const facts = [
    finished ? '**finished**' : ending === 'completed' ? 'returned' : String(ending).replace(/^threw .*/, 'threw'),
    requests,
    runs !== undefined && `tool runs: ${runs}`,
    emails !== undefined && !finished && `e-mails to ${emails}`,
    elapsedMs >= SHOWN_FROM_MS && `${Math.round(elapsedMs / 10_000) * 10} s`,
  ];
  return { words: facts.filter((fact) => fact !== false).join(', '), ...(finished !== undefined && { finished }) };
}

/** For each scenario and driver, and then each side, the trial without streaming and with. */
const rows = await Promise.all(
  chosen.flatMap((scenario) =>
    drivers.map(async (driver) => {
      const bothWays = (side: Omit<Mode, 'stream'>): Promise<Observed[]> =>
        Promise.all([false, true].map((stream) => inTurn(() => trial(scenario, driver, { ...side, stream }))));
      return { scenario, driver, cells: await Promise.all(Object.values(SIDES).map(bothWays)) };
    }),
  ),
);

function printTable(heads: string[], lines: string[][]): void {
  const all = [...heads, ...Object.keys(SIDES)];
  console.log(`${[all, all.map(() => '---'), ...lines].map((line) => `| ${line.join(' | ')} |`).join('\n')}\n`);
}

function tasksFinished(among: typeof rows): string[] {
  return Object.keys(SIDES).map((_side, index) => {
    const trials = among.flatMap(({ cells }) => cells[index] ?? []).filter((one) => 'finished' in one);
    return `${trials.filter(({ finished }) => finished).length} of ${trials.length}`;
  });
}

printTable(
  ['Tasks finished'],
  [
    ...drivers.map((driver) => [driver.name, ...tasksFinished(rows.filter((row) => row.driver === driver))]),
    ['All', ...tasksFinished(rows)],
  ],
);
for (const canFinish of [true, false]) {
  const lines = rows
    .filter(({ cells }) => 'finished' in (cells[0]?.[0] ?? {}) === canFinish)
    .map(({ scenario, driver, cells }) => [
      driver === drivers[0] ? scenario.title : '',
      driver.name,
      ...cells.map((both) => [...new Set(both.map(({ words }) => words))].join('<br>Streaming: ')),
    ]);
  printTable([canFinish ? 'A task that can be finished' : 'A task that cannot', 'Framework'], lines);
}
