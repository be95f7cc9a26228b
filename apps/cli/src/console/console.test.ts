import { setTimeout as delay } from 'node:timers/promises';
import { sqliteStore, traceFile } from 'evenkeel';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { chromiumPath, launchChromium } from '../../test/browser.ts';
import { workspace } from '../../test/cli.ts';
import { idsOf, supportAgent } from '../../test/stuck-runs.ts';
import { startConsole } from '../index.ts';

const PATIENT = { timeout: 30_000 };
const canRun = chromiumPath !== undefined || process.env.EVENKEEL_REQUIRE_CHROMIUM === '1';
if (!canRun) process.stderr.write('Skipping "the console in Chromium": there is no chromium on PATH.\n');

describe.runIf(canRun)('the console in Chromium', { timeout: 90_000 }, () => {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  }, 60_000);
  afterAll(() => browser?.close());

  /** A SQLite file with stuck runs, a worker that keeps recovering them, and the console on a connection of its own. */
  async function open(counts, { path = '/', viewport, ...options } = {}) {
    const folder = workspace();
    const [own, shown] = [0, 1].map(() => sqliteStore(folder.path('runs.db'), { durability: 'process' }));
    const trace = traceFile(folder.path('trace.jsonl'));
    const agent = supportAgent(own, { onEvent: trace });
    for (const id of idsOf(counts)) await agent.start(id, undefined, id.endsWith('-1') ? 'acme' : 'other');
    let isOver = false;
    const worker = (async () => {
      while (!isOver) await agent.keel.runs.recover(agent.resume).then(() => delay(50));
    })();
    const server = await startConsole({
      store: shown,
      traces: [folder.path('trace.jsonl')],
      by: 'on-call',
      ...options,
    });
    const context = await browser.newContext({ viewport });
    const page = await context.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => /Content.Security.Policy/.test(message.text()) && errors.push(message.text()));
    onTestFinished(async () => {
      isOver = true;
      await Promise.all([context.close(), server.close(), worker]);
      trace.close();
      await Promise.all([own.close(), shown.close()]);
      expect(errors).toEqual([]);
    });
    await page.goto(server.url.replace('/#', `${path}#`));
    const click = (name, within = page) => within.getByRole('button', { name }).click();
    const inspect = (id) => agent.keel.runs.inspect(id);
    const ends = (id, expected) => expect.poll(() => inspect(id), PATIENT).toMatchObject(expected);
    const listed = () => page.locator('.runs tbody tr td:not(.wide) a').allTextContents();
    return { ...agent, server, context, page, click, inspect, ends, listed };
  }

  const group = (page, text) => page.getByRole('listitem').filter({ hasText: text });

  test('groups stuck runs by cause, retries a group, and shows it finish without a reload', async () => {
    const { page, click, world, inspect, ends } = await open({ bug: 1, key: 3, fine: 1 });
    await group(page, 'key refused').waitFor();
    expect(await page.locator('.how-many').allTextContents()).toEqual(['3', '1']);

    await click('Retry…', group(page, 'key refused'));
    await page.getByRole('button', { name: 'Retry 3 runs' }).waitFor();
    await page.keyboard.press('Escape');
    expect((await inspect('key-1')).actions).toBeUndefined();

    world.hasKey = true;
    await click('Retry…', group(page, 'key refused'));
    await click('Retry 3 runs');
    await page.getByRole('link', { name: '4 completed' }).waitFor();
    await ends('key-2', { status: 'completed', actions: [{ type: 'retry', by: 'on-call' }] });
    await ends('bug-1', { status: 'failed' });
  });

  test("raises budgets past the worker's own", async () => {
    const { page, click, ends } = await open({ costly: 2 });
    await click('Raise budget…');
    await page.getByLabel('Add to each run').fill('0.5');
    await page.getByText('Together they may spend $1.00 more.').waitFor();
    await click('Top up 2 runs');
    for (const id of idsOf({ costly: 2 }))
      await ends(id, { status: 'completed', usage: { usd: 0.5 }, topUp: { usd: 0.5 } });
  });

  test('answers the runs that it showed, and says which it left alone', async () => {
    const { page, click, keel, start, inspect, ends } = await open({ approval: 3 });
    await click('Answer approval…');
    expect(await page.getByRole('dialog').getByRole('button', { name: 'Answer' }).isDisabled()).toBe(true);
    await page.getByLabel('No (false)').check();
    await page.getByRole('button', { name: 'Answer 3 runs' }).waitFor();
    await start('approval-4');
    await keel.runs.cancel('approval-3');
    await click('Answer 3 runs');
    await page.getByText('Run "approval-3" has changed since it was listed.').waitFor();
    await ends('approval-1', { status: 'completed', value: false });
    expect((await inspect('approval-4')).needs).toBe('person');
  });

  test("builds a form from a wait's schema", async () => {
    const { page, click, ends } = await open({ review: 1 }, { path: '/run?id=review-1' });
    await click('Answer review…');
    await page.getByLabel('Yes').check();
    await page.getByLabel('review.note (optional)').fill('Checked <b>twice</b>');
    await click('Answer 1 run');
    await ends('review-1', { value: { approved: true, note: 'Checked <b>twice</b>' } });
  });

  test('settles writes in doubt one at a time', async () => {
    const { page, click, world, ends } = await open({ doubt: 2 });
    await page.getByRole('link', { name: 'Review each' }).click();
    await page.getByLabel('Select this page').check();
    expect(await page.getByRole('button').allTextContents()).toEqual(['Cancel…']);

    await page.getByRole('link', { name: 'doubt-1' }).click();
    await click('Settle refund…');
    expect(await page.getByRole('dialog').textContent()).toMatch(/"order": 1001,\s+"apiKey": "\[redacted]"/);
    await page.getByLabel('Yes. Never send it again.').check();
    await page.getByLabel('What it returned').fill('{"id":');
    await page.getByText('That is not valid JSON').waitFor();
    await page.getByLabel('What it returned').fill('{"id":"re_1"}');
    await click('Settle this write');
    await ends('doubt-1', { status: 'completed', value: { id: 're_1' } });

    await page.goBack();
    await page.getByRole('link', { name: 'doubt-2' }).click();
    await click('Settle refund…');
    await page.getByLabel('No. Send it').check();
    await click('Settle this write');
    await expect.poll(() => world.refunds, PATIENT).toEqual([1001, 1002, 1002]);
  });

  test('leads from a run that a write of its thread has stopped to that write, and both go on', async () => {
    const { page, click, world, resume, ends } = await open({});
    for (const id of ['turn-1', 'turn-2']) await resume({ id, input: { order: 7 }, thread: 'chat' });
    await page.locator('.runs').getByRole('link', { name: 'turn-2' }).click();
    await page.getByRole('link', { name: 'Review the write in turn-1' }).click();
    await click('Settle refund…');
    await page.getByLabel('Yes. Never send it again.').check();
    await click('Settle this write');
    for (const id of ['turn-1', 'turn-2']) await ends(id, { status: 'completed' });
    expect(world.refunds).toEqual([7]);
  });

  test('shows who is waiting on a dependency, and cancels a run that is running', async () => {
    const { page, click, start } = await open({});
    await page.getByText('No run needs a person.').waitFor();
    const running = start('outage-1');
    await group(page, 'search_orders').getByRole('link', { name: 'outage-1' }).click();
    await click('Cancel…');
    await page.getByLabel('Why').fill('Asked twice');
    await click('Cancel 1 run');
    expect(await running).toMatchObject({ reason: 'cancelled', message: 'Asked twice' });
    await page.getByRole('button', { name: 'Retry…' }).waitFor();
  });

  test('filters, searches and acts on a selection, at addresses that open in a new tab', async () => {
    const { page, context, click, listed, ends } = await open({ key: 3, bug: 1, fine: 1 }, { path: '/runs' });
    const shows = (ids) => expect.poll(async () => (await listed()).sort(), PATIENT).toEqual(ids);
    await page.getByRole('link', { name: 'key-1' }).waitFor();
    await page.keyboard.type('/1001');
    await shows(['bug-1', 'fine-1', 'key-1']);
    await page.getByLabel('Search runs').fill('');
    await shows(['bug-1', 'fine-1', 'key-1', 'key-2', 'key-3']);
    await page.getByLabel('Any reason').selectOption('fatal');
    await page.getByLabel('Any time').selectOption('1');
    await page.getByLabel('Tenant').fill('other');
    await page.keyboard.press('Enter');
    await shows(['key-2', 'key-3']);

    await page.getByLabel('Select key-3').check();
    await click('Cancel…');
    await click('Cancel 1 run');
    await ends('key-3', { reason: 'cancelled' });
    await shows(['key-2']);

    expect(page.url()).not.toContain('token');
    const tab = await context.newPage();
    await tab.goto(page.url());
    await tab.getByRole('link', { name: 'key-2' }).waitFor();
  });

  test('gives a call an address, and shows its times from the trace', async () => {
    const { page, context } = await open({ key: 1 }, { path: '/run?id=key-1' });
    await page.getByText('from its trace and store').waitFor();
    await page.getByRole('link', { name: /^Go to/ }).click();
    await page.waitForURL(/call=/);
    const tab = await context.newPage();
    await tab.goto(page.url());
    await tab.getByRole('button', { name: 'Copy link' }).waitFor();
  });

  test('has no action when read-only, shows text as text, and fits a phone', async () => {
    const { page, start } = await open({ key: 1 }, { readOnly: true, viewport: { width: 360, height: 740 } });
    const id = `bug-<img src=x onerror=alert(1)>/../?&#${'x'.repeat(200)}`;
    await start(id, { order: '<b>7</b>' });
    for (const next of [page.getByRole('link', { name: 'Runs', exact: true }), page.getByRole('link', { name: id })]) {
      await page.getByRole('link', { name: id }).first().waitFor();
      expect(await page.locator('main :is(img, button, [type=checkbox])').count()).toBe(0);
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
      await next.first().dispatchEvent('click');
    }
    await page.getByText('No address for order <b>7</b>').first().waitFor();
    expect(await page.getByRole('button', { name: 'Retry…' }).count()).toBe(0);
  });

  test('says when it has no token, and when the server has gone', async () => {
    const { page, server } = await open({ key: 1 });
    const stranger = await browser.newPage();
    await stranger.goto(new URL(server.url).origin);
    await stranger.getByRole('alert').getByText('It has the token.').waitFor();
    await stranger.close();

    await group(page, 'key refused').waitFor();
    await server.close();
    await page.getByRole('alert').getByText('This page is out of date.').waitFor();
  });
});
