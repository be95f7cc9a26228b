// Measures a run's page in Chromium, on the trace of a long simulated run. Usage: bench-page.ts [calls]
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { traceFile } from '@evenkeel/observe';
import { createKeel } from 'evenkeel';
import { fakeClock, seededRandom } from 'evenkeel/testing';
import { writeReport } from '../src/index.ts';
import { launchChromium } from '../test/browser.ts';

const CALLS = Number(process.argv[2] ?? 50_000);
const TOOLS = 30;
const PARALLEL = 4;
const REPEATS = 40;

/** A model call, then several tools side by side, again and again. One tool call in 25 fails, or is retried. */
async function simulate(path: string): Promise<void> {
  const [clock, random, onEvent] = [fakeClock(), seededRandom(1), traceFile(path)];
  const keel = createKeel({ clock, random, onEvent, loop: false, breaker: false });
  const takes = (ms: number): Promise<void> => new Promise((resolve) => clock.setTimer(resolve, ms * (0.2 + random())));
  const reply = { text: 'I will look at the next pages.', usage: { input_tokens: 3_000, output_tokens: 80 } };
  const chat = keel.model('chat', (_turn: number) => takes(900).then(() => reply), { model: 'gpt-4o' });
  async function fetchPage({ page }: { page: number }): Promise<string> {
    await takes(400);
    const draw = random();
    if (draw < 0.04) throw Object.assign(new Error(`No page ${page}`), { status: draw < 0.02 ? 404 : 429 });
    return `The text of page ${page}. `.repeat(10);
  }
  const tools = Array.from({ length: TOOLS }, (_, index) => keel.tool(`tool_${index}`, fetchPage, { effect: 'read' }));
  const run = keel.run({ id: 'long', budget: { calls: CALLS, retries: CALLS } }, async () => {
    for (let page = 0; page < CALLS; page += PARALLEL + 1) {
      await chat(page);
      await Promise.all(
        Array.from({ length: PARALLEL }, (_, n) => tools[Math.floor(random() * TOOLS)]?.({ page: page + n })),
      );
    }
  });
  await clock.runUntil(run).finally(onEvent.close);
}

/** Each is run in the page, for `n` from 0 to `REPEATS`. */
const press = (key: string): string =>
  `document.querySelector('.chart').dispatchEvent(new KeyboardEvent('keydown', { key: ${key}, bubbles: true }))`;
const ACTIONS = {
  'next call': press("'ArrowRight'"),
  'next problem': press("'n'"),
  'zoom in or out': press("n % 20 < 10 ? '+' : '-'"),
  'scroll the list': "document.querySelector('.call-list').scrollTop += 40000",
  'scroll the chart down': "document.querySelector('.chart').scrollTop = (n % 8) * 220",
  'pan, zoomed in 64 times': `if (n < 6) ${press("'+'")}; else document.querySelector('.chart').scrollLeft += 300`,
  'type in the search': `const field = document.querySelector('[type=search]');
    field.value = 'page 1234'.slice(0, 1 + (n % 9));
    field.dispatchEvent(new Event('input', { bubbles: true }))`,
};

/** From the action until the frame that shows it has been painted. */
const timed = (action: string): string => `(async () => {
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const times = [];
  for (let n = 0; n < ${REPEATS}; n++) {
    await painted();
    const start = performance.now();
    ${action};
    await painted();
    times.push(performance.now() - start);
  }
  return [times.sort((a, b) => a - b), document.querySelectorAll('*').length];
})()`;

const folder = mkdtempSync(join(tmpdir(), 'evenkeel-bench-page-'));
const [trace, html] = [join(folder, 'trace.jsonl'), join(folder, 'page.html')];
const megabytes = (path: string): string => `${(statSync(path).size / 1e6).toFixed(0)} MB`;
const secondsSince = (start: number): string => `${((performance.now() - start) / 1000).toFixed(1)} s`;
await simulate(trace);
const browser = await launchChromium();
try {
  const writing = performance.now();
  const { runs } = await writeReport(trace, html);
  console.log(
    `${runs[0]?.calls} calls: a ${megabytes(trace)} trace becomes a ${megabytes(html)} page in ${secondsSince(writing)}.`,
  );
  const page = await browser.newPage({ viewport: { width: 1440, height: 1000 } });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  /** The time of the page's own thread, which other work on the machine does not lengthen. */
  const cpuMs = async (): Promise<number> =>
    1000 *
    ((await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime')?.value ?? NaN);
  const opening = performance.now();
  await page.goto(pathToFileURL(html).href);
  await page.waitForSelector('.bar');
  console.log(`It opens in ${secondsSince(opening)}, in Chromium ${browser.version()} without a GPU.\n`);
  console.log('| action | median ms | 95th percentile ms | mean CPU ms | elements |\n| --- | --: | --: | --: | --: |');
  for (const [name, action] of Object.entries(ACTIONS)) {
    const before = await cpuMs();
    const [times, elements] = await page.evaluate<[number[], number]>(timed(action));
    const cpu = ((await cpuMs()) - before) / REPEATS;
    const at = (share: number): string | undefined => times[Math.floor(share * times.length)]?.toFixed(0);
    console.log(`| ${name} | ${at(0.5)} | ${at(0.95)} | ${cpu.toFixed(0)} | ${elements} |`);
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
