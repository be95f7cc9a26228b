import { setTimeout as sleep } from 'node:timers/promises';
import { inOrder } from '@evenkeel/scenarios';
import { lastAssistantMessageIsCompleteWithToolCalls, streamText } from 'ai';
import { memoryStore } from 'evenkeel';
import { describe, expect, it, vi } from 'vitest';
import { API, chatClient, decide, noticeOf, shown } from '../../test/chat-client.ts';
import { FIND, gate, refundOf, setUpChat } from '../../test/chat-setup.ts';
import { clientFeatures } from './client-features.ts';

const LONG = { timeout: 20_000 };
const { canReset } = await clientFeatures();
const cut = (text) => [...(canReset ? [] : [text]), '(restarted)'];
const pressStop = (fetch) => fetch(`${API}/c1/stream`, { method: 'DELETE' });
const numbered = ({ serial }) => ({ text: `Reply ${serial}` });
const endings = async (keel) => (await keel.runs.list()).map(({ reason, status }) => reason ?? status).sort();

/** A stream for `respond` that the test writes, with no guarded call behind it. */
function byHand() {
  const [start, cancel] = [vi.fn(), vi.fn()];
  const stream = new ReadableStream({ start, cancel });
  const [controller] = start.mock.lastCall;
  const say = (delta) => controller.enqueue({ type: 'text-delta', id: 't', delta });
  for (const chunk of [{ type: 'start-step' }, { type: 'text-start', id: 't' }]) controller.enqueue(chunk);
  return { respond: vi.fn(() => stream), say, cancel, end: () => controller.close() };
}

describe('a write that is under way', () => {
  async function midWrite(ms, route) {
    const [began, done] = [Promise.withResolvers(), []];
    async function execute({ order }, { abortSignal: signal }) {
      began.resolve();
      await sleep(ms, 0, { signal });
      return done.push(order);
    }
    const shop = await setUpChat(inOrder(refundOf(7)), { refund: { execute }, route });
    const sent = shop.chat.sendMessage({ text: 'Refund 7.' });
    await began.promise;
    return { ...shop, sent, done };
  }

  it('finishes after Stop and shows its result, though it outlasts the wait for a step', async () => {
    const { chat, fetch, sent, done } = await midWrite(1_500);
    await Promise.all([pressStop(fetch), sent]);
    expect([shown(chat), done]).toEqual([['refund: output-available', '(cancelled)'], [7]]);
  });

  it.each(['continue', 'cancel'])('is not left in doubt by Regenerate (onDisconnect: %s)', async (onDisconnect) => {
    const { chat, sent, done } = await midWrite(300, { onDisconnect });
    await Promise.all([chat.stop(), sent]);
    await chat.regenerate();
    expect([shown(chat), done]).toEqual([['refund: output-available', 'All done.'], [7]]);
  });
});

describe('a chat that goes on with another message', () => {
  it.each(['a new one', 'an edit of an earlier one'])('stops the reply that it leaves: %s', async (how) => {
    const slow = gate();
    const script = (request) => (request.serial === 2 ? slow.hold(refundOf(7)) : numbered(request));
    const runs = [];
    const { chat, keel, refunds } = await setUpChat(script, { route: { waitUntil: (run) => runs.push(run) } });
    await chat.sendMessage({ text: 'Hello.' });
    const sent = chat.sendMessage({ text: 'Refund 7.' });
    await slow.reached;
    await Promise.all([chat.stop(), sent]);
    await chat.sendMessage({ text: 'No, wait.', messageId: how === 'a new one' ? undefined : chat.messages[0].id });
    slow.open();
    await Promise.all(runs);
    expect([shown(chat), refunds, (await endings(keel))[0]]).toEqual([['Reply 3'], [], 'cancelled']);
  });

  it('withdraws a call that waits for staff, and a late copy of its request does not revive it', async () => {
    const script = (request) => (request.serial === 1 ? refundOf(7) : numbered(request));
    const options = { refund: { needsApproval: true }, route: { mayApprove: () => false } };
    const { chat, keel, fetch, route } = await setUpChat(script, options);
    for (const text of ['Refund 7.', 'Never mind.']) await chat.sendMessage({ text });
    await (await fetch(API, chat.posts[0])).text();
    expect(await endings(keel)).toEqual(['cancelled', 'completed']);
    expect(await route.messages({ user: 'ann', chat: 'c1' })).toHaveLength(3);
  });

  it('goes back to an earlier message that is saved without a change', async () => {
    const { chat, reload } = await setUpChat(numbered);
    for (const text of ['One', 'Two']) await chat.sendMessage({ text });
    await chat.sendMessage({ text: 'One', messageId: chat.messages[0].id });
    const page = await reload();
    await page.resumeStream();
    for (const one of [chat, page]) expect([one.messages.length, shown(one)]).toEqual([2, ['Reply 1']]);
  });

  it('keeps its history if that turn cannot start', async () => {
    const run = vi.fn().mockReturnValueOnce({}).mockRejectedValueOnce(new Error('The database is down.'));
    const { chat, reload } = await setUpChat(numbered, { route: { run } });
    for (const text of ['One', 'Two']) await chat.sendMessage({ text });
    const page = await reload();
    await page.resumeStream();
    expect([chat.status, page.messages.length, shown(page)]).toEqual(['error', 2, ['Reply 1']]);
  });
});

describe('a client that posts its unfinished reply back', () => {
  it.each(['live', 'finished'])('gets the whole of a text that it lost in the middle: %s', async (state) => {
    const [{ respond, say, end }, runs] = [byHand(), []];
    const { chat } = await setUpChat(inOrder(), { route: { respond, waitUntil: (run) => runs.push(run) } });
    const sent = chat.sendMessage({ text: 'Hello.' });
    say('Half');
    await vi.waitFor(() => expect(shown(chat)).toEqual(['Half']), LONG);
    await Promise.all([chat.stop(), sent]);
    say(' and half');
    const again = state === 'live' && chat.sendMessage();
    if (again) await vi.waitFor(() => expect(chat.status).toBe('streaming'), LONG);
    end();
    await Promise.all(runs);
    await (again || chat.sendMessage());
    expect([shown(chat), respond.mock.calls.length]).toEqual([[...cut('Half'), 'Half and half'], 1]);
  });

  it('goes on after Stop, without its finished steps', async () => {
    const replies = [refundOf(7), { cutAfter: 'Half', stalls: true }, { text: 'Whole.' }];
    const { chat, fetch, refunds } = await setUpChat(({ serial }) => replies[serial - 1]);
    const sent = chat.sendMessage({ text: 'Refund 7.' });
    await vi.waitFor(() => expect(shown(chat)).toContain('Half'), LONG);
    await Promise.all([pressStop(fetch), sent]);
    await chat.sendMessage();
    expect([shown(chat), refunds]).toEqual([['refund: output-available', ...cut('Half'), 'Whole.'], [7]]);
  });

  it('keeps a call that Stop interrupted in its place, and in the history', async () => {
    const slow = gate();
    const options = { onRefund: () => slow.hold(), guard: { effect: 'read' } };
    const { chat, fetch, requests } = await setUpChat(inOrder(refundOf(7)), options);
    const sent = chat.sendMessage({ text: 'Refund 7.' });
    await slow.reached;
    await Promise.all([pressStop(fetch), sent]);
    slow.open();
    await chat.sendMessage();
    expect(shown(chat)).toEqual(['refund: output-available', 'All done.']);
    await chat.sendMessage({ text: 'Thanks.' });
    expect(requests.at(-1).results).toEqual(['refunded 7']);
  });

  it('is sent a call that the model made in place of the one that it has', async () => {
    const { chat, fetch } = await setUpChat(inOrder(FIND));
    await chat.sendMessage({ text: 'Where is it?' });
    const stale = { type: 'tool-find', toolCallId: 'cut', state: 'input-available', input: { order: 2 } };
    const reply = { ...chat.lastMessage, parts: [{ type: 'step-start' }, stale] };
    const behind = chatClient(fetch, { messages: [chat.messages[0], reply] });
    await behind.sendMessage();
    expect([behind.error, shown(behind).slice(1)]).toEqual([undefined, shown(chat)]);
  });

  it('goes on after an outage that followed its approval', async () => {
    let isDown = true;
    const script = ({ results }) => (results.length === 0 ? refundOf(7) : isDown ? { status: 503 } : { text: 'Back.' });
    const { chat, refunds } = await setUpChat(script, { refund: { needsApproval: true }, keel: { breaker: false } });
    await chat.sendMessage({ text: 'Refund 7.' });
    await decide(chat, true);
    expect(noticeOf(chat).reason).toBe('unavailable');
    isDown = false;
    await chat.sendMessage();
    expect([shown(chat), refunds]).toEqual([['refund: output-available', 'Back.'], [7]]);
  });

  it('does not do so on its own after a stop', async () => {
    const client = {
      sendAutomaticallyWhen: (all) => chat.posts.length < 5 && lastAssistantMessageIsCompleteWithToolCalls(all),
    };
    const { chat } = await setUpChat(inOrder(FIND), { client, route: { run: { budget: { calls: 2 } } } });
    await chat.sendMessage({ text: 'Where is it?' });
    expect([shown(chat), chat.posts.length]).toEqual([['find: output-available', '(budget)'], 1]);
  });
});

it('Stop lets go of a stream that no guarded call feeds', async () => {
  const { respond, say, cancel } = byHand();
  const { chat, fetch } = await setUpChat(inOrder(), { route: { respond } });
  const sent = chat.sendMessage({ text: 'Hello.' });
  await vi.waitFor(() => expect(respond).toHaveBeenCalled(), LONG);
  await Promise.all([pressStop(fetch), sent]);
  say('More');
  await vi.waitFor(() => expect(cancel).toHaveBeenCalled(), LONG);
});

it("names the model's failure when `respond` has made the UI stream itself", async () => {
  const respond = ({ messages }) =>
    streamText({ model: shop.model, messages, onError() {} }).toUIMessageStream({ onError: () => 'Oops.' });
  const shop = await setUpChat(() => ({ status: 400, message: 'No such parameter.' }), { route: { respond } });
  await shop.chat.sendMessage({ text: 'Hello.' });
  expect(shop.errors).toMatchObject([{ status: 400, message: expect.stringContaining('No such parameter.') }]);
});

it('a client that follows a reply through the store does not read the conversation again for each piece', async () => {
  const [{ respond, say, end }, store] = [byHand(), memoryStore()];
  const { chat, another } = await setUpChat(inOrder(), { keel: { store }, route: { respond } });
  const sent = chat.sendMessage({ text: 'Hello.' });
  say('0');
  await vi.waitFor(() => expect(shown(chat)).toEqual(['0']), LONG);
  const page = chatClient(another().fetch, { messages: chat.messages.slice(0, 1) });
  const resumed = page.resumeStream();
  await vi.waitFor(() => expect(shown(page)).toEqual(['0']), LONG);
  const reads = vi.spyOn(store, 'getEntries');
  for (const text of ['01', '012']) {
    say(text.at(-1));
    await vi.waitFor(() => expect(shown(page)).toEqual([text]), LONG);
  }
  expect(reads.mock.calls.filter(([, key]) => key === undefined)).toEqual([]);
  end();
  await Promise.all([sent, resumed]);
  expect(shown(page)).toEqual(['012']);
});
