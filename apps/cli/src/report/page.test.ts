import { pathToFileURL } from 'node:url';
import { traceFile } from '@evenkeel/observe';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { chromiumPath, launchChromium } from '../../test/browser.ts';
import { jsonLines, workspace } from '../../test/cli.ts';
import { runIncident } from '../../test/incident.ts';
import { LOGS, STUCK } from '../../test/logs.ts';
import { REPLY, refusing, traced } from '../../test/traced.ts';
import { writeReport } from '../index.ts';

const HOSTILE = '</script><script>window.ran = 1</script><img src=x onerror="window.ran = 2"><!--<script> $& $`';
const skips = !chromiumPath && process.env.EVENKEEL_REQUIRE_CHROMIUM !== '1';
// The console is not shown for a file whose tests are all skipped.
if (skips) process.stderr.write('Skipping the timeline page’s tests: there is no chromium on PATH.\n');

const soon = (look) => expect.poll(look, { timeout: 20_000 });
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

describe.skipIf(skips)('the page in Chromium', () => {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function open(trace, options) {
    const { path } = await writeReport(trace, `${trace}.html`);
    const page = await browser.newPage(options);
    const surprises = [];
    onTestFinished(() => page.close().then(() => expect(surprises).toEqual([])));
    page.on('pageerror', (error) => surprises.push(error));
    page.on('console', (message) => surprises.push(message.text()));
    page.on('request', (request) => request.isNavigationRequest() || surprises.push(request.url()));
    await page.goto(pathToFileURL(path).href);
    const texts = (selector) => page.locator(selector).allTextContents();
    const openCall = async () => (await texts('.call-details h2'))[0];
    async function press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
      return openCall();
    }
    return { page, texts, openCall, press };
  }

  async function openIncident(options) {
    const path = workspace().path('trace.jsonl');
    const onEvent = traceFile(path);
    await runIncident({ onEvent, page: HOSTILE }).finally(onEvent.close);
    return open(path, options);
  }

  const openEvents = (events) =>
    open(workspace().save('t.jsonl', jsonLines(events.map((event, at) => ({ evenkeel: 1, at, ...event })))));

  test.each(['claude-code', 'swe-agent'])('a log of %s is drawn with its failures and its loop', async (format) => {
    const { page, texts } = await open(workspace().save('log.json', LOGS[format](STUCK)));
    expect(await page.textContent('.run-heading')).toContain(format);
    expect(await page.getByTitle(/^#\d+ bash: failed/).count()).toBe(12);
    expect(await texts('.finding b')).toContain('Loop: would have stopped the agent');
  });

  test('a click shows a call, and a script in its result stays text', async () => {
    const { page, openCall } = await openIncident();
    await page.getByTitle(/^#\d+ fetch_page: ok$/).click();
    expect(await openCall()).toContain('fetch_page');
    expect(await page.locator('.call-details pre').last().textContent()).toBe(HOSTILE);
    expect(await page.evaluate(() => [window.ran, document.images.length])).toEqual([undefined, 0]);
  });

  test('markup in any other field stays text too', async () => {
    const fields = 'runId agent callId component kind status reason message suggestion input action model tenant why';
    const error = { reason: HOSTILE, message: HOSTILE, stack: HOSTILE };
    const all = { ...Object.fromEntries(fields.split(' ').map((field) => [field, HOSTILE])), error };
    const types = 'run.started call.started retry.gave_up breaker.opened loop.detected call.finished run.finished';
    const { page, openCall } = await openEvents(types.split(' ').map((type) => ({ type, ...all })));
    await page.click('.finding');
    expect([await page.textContent('h1'), await openCall()]).toEqual([HOSTILE, `#0 ${HOSTILE}`]);
    const effects = await page.evaluate(() => [window.ran, document.images.length, document.scripts.length]);
    expect(effects).toEqual([undefined, 0, 2]);
  });

  test.each([
    ['light', 1280, 'rgb(207, 36, 51)'],
    ['dark', 360, 'rgb(255, 99, 105)'],
  ])('in %s at %i px it fits, and shows lanes, trouble and spend', async (colorScheme, width, red) => {
    const { page, texts } = await openIncident({ colorScheme, viewport: { width, height: 800 } });
    expect(await texts('.head .label span')).toEqual(['main agent', 'policy', 'orders']);
    for (const mark of ['.bar .attempt', '.track .breaker', '.overlay .loop', '.spend .curve', '.bar[data-replayed]']) {
      expect(await page.locator(mark).first().isVisible()).toBe(true);
    }
    const subtask = page.getByTitle(/^#\d+ attach_receipt: failed/);
    expect(await subtask.evaluate((bar) => getComputedStyle(bar).backgroundColor)).toBe(red);
    expect(await page.textContent('.spend .label')).toMatch(/\$0\.\d\d of \$0\.30/);
    expect(await texts('.history li')).toEqual([
      expect.stringMatching(/approval.*\$0\.23/),
      expect.stringMatching(/5 replayed/),
    ]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    const topOf = async (selector) => (await page.locator(selector).first().boundingBox()).y;
    if (width < 600)
      for (const summary of ['.verdict', '.finding']) expect(await topOf(summary)).toBeLessThan(await topOf('.chart'));
  });

  test('the keyboard alone reaches the calls, the rows, the problems and the search', async () => {
    const { page, press } = await openIncident();
    expect(await press('/', ...times(6, () => 'Tab'), 'Enter')).toBe('#0 chat');
    expect(await press('ArrowDown')).toContain('send_email');
    expect(await press('Home', 'ArrowRight')).toBe('#1 policy');
    expect(await press('n', '+')).toContain('fetch_page');
    expect(await press('Escape')).toBeUndefined();
    await press('/');
    await page.keyboard.type('no receipt');
    expect(await press('Enter')).toContain('attach_receipt');
  });

  test('a search narrows the list and greys the other bars, and so do a life and a line of spend', async () => {
    const { page, texts } = await openIncident();
    const names = async () => new Set(await texts('.call-row .name'));
    await page.fill('[type=search]', 'SHOP.example terms');
    expect([await names(), await page.locator('.bar:not([data-tone=unfound])').count()]).toEqual([
      new Set(['policy/fetch_page']),
      1,
    ]);
    await page.fill('[type=search]', '');
    await page.click('.spend-line:has-text("find_order")');
    expect(await names()).toEqual(new Set(['orders/find_order']));
    await page.click('text=Life 2');
    expect(await names()).toEqual(new Set(['approval', 'send_email', 'chat']));
  });

  test('every run and call has an address, and a failure leads to its place', async () => {
    const { run, keel, path } = traced();
    const chat = keel.model('chat', refusing(401));
    await run((handle) => handle.step('draft', () => chat('hi')), { id: 'a&b #1', goal: 'Write to Ann' });
    await run(() => keel.model('local', () => REPLY, { model: 'my-own-model' })('hi'), { id: 'free' });
    const { page, openCall, texts } = await open(path);
    expect(await texts('option')).toEqual([
      expect.stringMatching(/Write to Ann.*key refused/),
      expect.stringContaining('free'),
    ]);
    await page.click('.why a');
    const address = page.url();
    await page.selectOption('select', 'free');
    expect([await openCall(), await page.textContent('.figures b')]).toEqual([undefined, 'no price known']);
    await page.goBack();
    await soon(openCall).toBe('#1 chat');
    await page.goto('about:blank');
    await page.goto(address);
    expect([await page.textContent('h1'), await openCall()]).toEqual(['Write to Ann', '#1 chat']);
  });

  test('20 calls side by side are 20 bars, none over another', async () => {
    const { run, read, takes, path } = traced();
    const search = read('search', (page) => takes(500).then(() => page));
    await run(() => Promise.all(times(20, (page) => search(page))));
    const { page } = await open(path);
    const tops = await page.locator('.bar').evaluateAll((bars) => bars.map((bar) => bar.getBoundingClientRect().top));
    expect(new Set(tops).size).toBe(20);
  });

  test('the last of 121 failures, tools and rows can be reached', async () => {
    const { run, read, path } = traced({ loop: false });
    const tools = [...times(120, (index) => read(`tool_${index}`, refusing(404))), read('billing', refusing(401))];
    await run(async () => {
      for (const tool of tools) await tool({});
    });
    const { page, texts, openCall } = await open(path);
    expect((await texts('.finding b'))[0]).toBe('billing: key refused (401)');
    await page.locator('.virtual-list, .chart').evaluateAll((lists) => lists.map((list) => list.scrollTo(0, 1e6)));
    for (const part of ['.spend-line b', '.chart .label', '.call-row .name'])
      await soon(async () => (await texts(part)).join()).toContain('tool_119');
    await page.click('.finding:has-text("tool_119: not found")');
    expect(await openCall()).toBe('#119 tool_119');
  });

  test('a click in a crowd of thin bars opens the failure under it, and the keys go on from there', async () => {
    const { run, read, takes, path } = traced({ loop: false });
    const search = read('search', (page) => takes(10).then(() => (page % 20 === 7 ? refusing(404)() : page)));
    await run(async () => {
      for (let page = 0; page < 400; page++) await search(page);
    });
    const { page, openCall, press } = await open(path);
    const { x, y, width } = await page.locator('.lines .track').boundingBox();
    await page.mouse.click(x + (width * 207.9) / 400, y + 11);
    expect([await openCall(), await press('ArrowRight'), await press('n')]).toEqual(
      [207, 208, 227].map((n) => `#${n} search`),
    );
  });

  test('of 5,000 steps it draws only those in view, and reaches the last', async () => {
    const calls = times(5_000, (index) => ({ runId: 'long', callId: `${index}`, component: `step-${index % 300}` }));
    const { page, press } = await openEvents([
      { type: 'run.finished', runId: 'empty', status: 'completed' },
      ...calls.flatMap((call) => ['call.started', 'call.finished'].map((type) => ({ type, ...call }))),
    ]);
    await page.focus('.chart');
    expect(await press('Enter', '+', '+', '+', 'End')).toBe('#4999 step-199');
    await soon(() => page.getByTitle('#4999 ').count()).toBe(1);
    const [bar, chart] = [await page.getByTitle('#4999 ').boundingBox(), await page.locator('.chart').boundingBox()];
    expect([bar.x < chart.x + chart.width, bar.y < chart.y + chart.height]).toEqual([true, true]);
    expect(await page.locator('*').count()).toBeLessThan(1_500);
    await page.selectOption('select', 'empty');
    expect(await page.textContent('main')).toContain('This run has made no calls.');
  });
});
