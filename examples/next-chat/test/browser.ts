// Drives the built app in Chromium. Run `pnpm test:next-chat` from the repository's root.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach, before, beforeEach, test } from 'node:test';
import { chromium } from 'playwright-core';

const WHOLE_ANSWER = /^Order 1042 is a brass compass, (?:(?!Order 1042).)* nothing is paid for twice\.$/;
const folder = mkdtempSync(join(tmpdir(), 'next-chat-'));
let port, server, log, browser, page, surprises;

async function startServer() {
  const env = { PATH: process.env.PATH, NEXT_TELEMETRY_DISABLED: '1', CHAT_DB: join(folder, 'runs.db') };
  const args = ['node_modules/next/dist/bin/next', 'start', '--hostname', '127.0.0.1', '--port', String(port)];
  server = spawn(process.execPath, args, { env });
  await new Promise((resolve, reject) => {
    server.once('exit', () => reject(new Error(`The server did not start:\n${log}`)));
    for (const output of [server.stdout, server.stderr]) {
      output.on('data', (text) => {
        log += text;
        if (/Ready in/.test(text)) resolve();
      });
    }
  });
}

async function killServer() {
  if (server?.kill('SIGKILL')) await once(server, 'exit');
}

before(async () => {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  ({ port } = probe.address());
  await once(probe.close(), 'close');
  await startServer();
  const args = ['--disable-gpu', '--disable-background-networking', '--disable-component-update'];
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium', args });
});

after(async () => {
  await Promise.all([browser?.close(), killServer()]);
  rmSync(folder, { recursive: true });
});

beforeEach(async () => {
  [log, surprises, page] = ['', [], await browser.newPage()];
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => surprises.push(error.message));
  await load(() => page.goto(`http://127.0.0.1:${port}/`));
});

afterEach(async ({ name }) => {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  await page.close();
  assert.deepEqual(surprises, []);
});

/** The page is ready once it has asked for the chat's latest reply. */
const load = (navigate) => Promise.all([page.waitForResponse(/\/stream$/), navigate()]);
const reload = () => load(() => page.reload());
const button = (name) => page.getByRole('button', { name, exact: true });
const see = (text) => page.getByRole('log').getByText(text).first().waitFor();
const refunds = () => log.match(/^Refunded/gm)?.length ?? 0;

/** What the latest reply shows once it has ended. */
async function reply() {
  await page.locator('[aria-busy=false] .assistant').last().waitFor();
  return page.locator('.assistant').last().locator('> *').allTextContents();
}

test('an answer streams in', async () => {
  await page.getByLabel('Message').fill('Where is <b>order</b> 1042?');
  await page.keyboard.press('Enter');
  await see('brass compass');
  assert.doesNotMatch(await page.locator('.assistant').textContent(), /paid for twice/);
  const [tool, text] = await reply();
  assert.equal(tool, 'Look up order 1042 Done');
  assert.match(text, WHOLE_ANSWER);
  assert.equal(await page.locator('.user').textContent(), 'Where is <b>order</b> 1042?');
});

test('a reload in mid-answer joins it, and a later one gets it from the store', async () => {
  await button('Where is order 1042?').click();
  await see('brass compass');
  for (const _when of ['live', 'finished']) {
    await reload();
    await see('brass compass');
    assert.match((await reply()).slice(1).join(), WHOLE_ANSWER);
    assert.equal(await page.locator('article').count(), 2);
  }
});

test('a refund waits for approval through a reload, and happens once however often it is asked for', async () => {
  await button('Refund order 1042').click();
  await button('Approve').waitFor();
  await reload();
  await button('Approve').waitFor();
  assert.equal(refunds(), 0);
  await button('Approve').click();
  await see('Your receipt');
  const first = await reply();
  assert.deepEqual(first.slice(0, 2), ['Look up order 1042 Done', 'Refund $48 for order 1042 Done']);

  await button('Regenerate').click();
  await button('Stop').waitFor();
  assert.deepEqual(await reply(), first);
  await button('Refund order 1042').click();
  await see('refunded earlier in this chat');
  assert.equal(refunds(), 1);
  assert.doesNotMatch(log, /Error/);
});

test('a refund that is declined does not happen', async () => {
  await button('Refund order 1042').click();
  await button('Decline').click();
  await see('not refunded anything');
  assert.deepEqual([(await reply())[1], refunds()], ['Refund $48 for order 1042 Declined', 0]);
});

test('an outage shows a notice, and the answer comes when it is over', async () => {
  await button('Simulate an outage').click();
  await see('will go through when it is back');
  assert.match((await reply()).join(), /^The provider is back\./);
});

test('a cut stream is taken back and finished', async () => {
  await button('Simulate a cut stream').click();
  await see('going well so far');
  assert.deepEqual(await reply(), [
    'The answer was cut off, so it was started again.',
    'The first stream ended early, so its text was taken back. This is the whole answer.',
  ]);
});

test("a rejected request shows a friendly line, and the provider's own text only in the log", async () => {
  await button('Simulate a rejection').click();
  await button('Try again').waitFor();
  assert.deepEqual(await reply(), ['The request was not accepted. Please check the details.']);
  assert.doesNotMatch(await page.content(), /inference-7/);
  assert.match(log, /inference-7/);
});

test('the stop button stops the run, and not only the page', async () => {
  await button('Where is order 1042?').click();
  await see('brass compass');
  await button('Stop').click();
  await see('This was stopped.');
  await reload();
  assert.equal((await reply()).at(-1), 'This was stopped.');
});

test('an answer is finished after the server was killed in the middle of it', async () => {
  await button('Where is order 1042?').click();
  await see('brass compass');
  await killServer();
  await startServer();
  await reload();
  await see('paid for twice');
  assert.match((await reply()).slice(1).join(), WHOLE_ANSWER);
});
