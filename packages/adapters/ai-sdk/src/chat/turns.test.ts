import { inOrder } from '@evenkeel/scenarios';
import { createUIMessageStream, streamText } from 'ai';
import { describe, expect, it, vi } from 'vitest';
import { API, chatClient, decide, fetchFrom, noticeOf, shown } from '../../test/chat-client.ts';
import { FIND, gate, refundOf, setUpChat } from '../../test/chat-setup.ts';

const REFUNDED = ['refund: output-available', 'All done.'];
const LONG = { timeout: 20_000 };

describe('a turn', () => {
  it('streams to the chat client as one completed run, and the next turn has the history', async () => {
    const saved = [];
    const { chat, keel, requests } = await setUpChat(inOrder(FIND), { route: { onFinish: (all) => saved.push(all) } });
    await chat.sendMessage({ text: 'Where is it?' });
    expect([chat.status, shown(chat)]).toEqual(['ready', ['find: output-available', 'All done.']]);
    expect(await keel.runs.list()).toMatchObject([{ id: `chat/ann/c1/${chat.messages[0].id}`, status: 'completed' }]);
    expect(JSON.parse(JSON.stringify(saved))).toEqual([
      { user: 'ann', chat: 'c1', messages: JSON.parse(JSON.stringify(chat.messages)) },
    ]);
    await chat.sendMessage({ text: 'Thanks.' });
    expect(requests.at(-1)).toMatchObject({ prompts: ['Where is it?', 'Thanks.'], results: ['shipped'] });
  });

  it('is not run again for a repeated request, whether at once, later or in another process', async () => {
    const { fetch, another, refunds, requests } = await setUpChat(inOrder(refundOf(7)));
    const send = async (through) => {
      const chat = chatClient(through, { generateId: () => 'm1' });
      await chat.sendMessage({ text: 'Refund 7.' });
      return [chat.lastMessage.id, shown(chat)];
    };
    const all = [...(await Promise.all([fetch, fetch, another().fetch].map(send))), await send(another().fetch)];
    expect(all).toEqual(Array(4).fill([all[0][0], REFUNDED]));
    expect([refunds, requests.length]).toEqual([[7], 2]);
  });

  it("cannot be joined, stopped or answered by another user, however the ids' characters are split", async () => {
    const { route, keel } = await setUpChat(({ serial }) => ({ text: `Reply ${serial}` }));
    const ids = [
      ['a/b', 'c', 'd'],
      ['a', 'b/c', 'd'],
      ['a', 'b', 'c/d'],
      ['a%2Fb', 'c', 'd'],
      ['b', 'c', 'd'],
    ];
    for (const [index, [user, id, message]] of ids.entries()) {
      const chat = chatClient(fetchFrom(route, user), { id, generateId: () => message });
      await chat.sendMessage({ text: 'Hello.' });
      expect(shown(chat)).toEqual([`Reply ${index + 1}`]);
    }
    expect(await keel.runs.list()).toHaveLength(ids.length);
    expect((await fetchFrom(route, 'eve')(`${API}/c/stream`)).status).toBe(204);
    expect(await route.messages({ user: 'eve', chat: 'c' })).toEqual([]);
  });

  it("makes a `once: 'thread'` write once in a chat, and again in another chat", async () => {
    const script = ({ serial }) => (serial % 2 ? refundOf(7) : { text: 'All done.' });
    const { chat, fetch, refunds } = await setUpChat(script, { guard: { once: 'thread' } });
    for (const text of ['Refund 7.', 'Did you? Refund 7.']) await chat.sendMessage({ text });
    expect([refunds, shown(chat)]).toEqual([[7], REFUNDED]);
    await chatClient(fetch, { id: 'c2' }).sendMessage({ text: 'Refund 7.' });
    expect(refunds).toEqual([7, 7]);
  });

  it("passes on a stream of the app's own, with its data parts once each across an approval", async () => {
    const respond = ({ messages, body }) =>
      createUIMessageStream({
        execute({ writer }) {
          writer.write({ type: 'data-tone', data: body.tone });
          const { model, tools } = shop;
          writer.merge(streamText({ model, tools, messages, stopWhen: () => false, onError() {} }).toUIMessageStream());
        },
      });
    const shop = await setUpChat(inOrder(refundOf(7)), { refund: { needsApproval: true }, route: { respond } });
    await shop.chat.sendMessage({ text: 'Refund 7.' }, { body: { tone: 'warm' } });
    await decide(shop.chat, true);
    expect(shown(shop.chat)).toEqual(REFUNDED);
    expect(shop.chat.lastMessage.parts.filter(({ type }) => type === 'data-tone')).toMatchObject([{ data: 'warm' }]);
  });
});

describe('regenerating', () => {
  /** The model refunds the next of these orders each time that it starts an answer. */
  const refunding =
    (...orders) =>
    ({ results, serial }) =>
      results.length === 0 ? refundOf(orders.shift()) : { text: `Reply ${serial}` };

  it('gets a new answer, and an equal write replays without asking again', async () => {
    const { chat, refunds } = await setUpChat(refunding(7, 7), { refund: { needsApproval: true } });
    await chat.sendMessage({ text: 'Refund it.' });
    await decide(chat, true);
    await chat.regenerate();
    expect([shown(chat), chat.messages.length, refunds]).toEqual([['refund: output-available', 'Reply 4'], 2, [7]]);
  });

  it.each([
    [true, false],
    [false, false],
    [true, true],
  ])('asks once before a changed write (approved: %s, tool asks itself: %s)', async (approved, needsApproval) => {
    const { chat, refunds, requests } = await setUpChat(refunding(7, 8), { refund: { needsApproval } });
    await chat.sendMessage({ text: 'Refund it.' });
    if (needsApproval) await decide(chat, true);
    await chat.regenerate();
    expect(noticeOf(chat).approvals).toMatchObject([{ tool: 'refund', input: { order: 8 }, isRepeat: true }]);
    expect(refunds).toEqual([7]);
    await decide(chat, approved);
    expect([refunds, shown(chat).at(-1)]).toEqual([approved ? [7, 8] : [7], 'Reply 4']);
    expect(requests.at(-1).results[0]).toMatch(approved ? 'refunded 8' : 'refused');
  });

  it('does not ask about a replayed write when its stream is cut afterwards', async () => {
    const replies = [refundOf(7), { text: 'One' }, refundOf(7), { cutAfter: 'T' }, { text: 'Two' }];
    const { chat, refunds } = await setUpChat(({ serial }) => replies[serial - 1], { refund: { needsApproval: true } });
    await chat.sendMessage({ text: 'Refund it.' });
    await decide(chat, true);
    await chat.regenerate();
    expect([shown(chat).at(-1), refunds]).toEqual(['Two', [7]]);
  });

  it('does not send a write that is in doubt again, and goes on once a person has settled it', async () => {
    const onRefund = vi.fn(() => Promise.reject(new Error('socket hang up')));
    const { chat, keel, reload } = await setUpChat(refunding(7, 7), { onRefund });
    await chat.sendMessage({ text: 'Refund it.' });
    await chat.regenerate();
    expect(shown(chat).at(-1)).toBe('(in_doubt)');
    await keel.runs.resolve((await keel.runs.list())[0].id, 'refund', { done: true, value: 'refunded' });
    const page = await reload();
    await page.resumeStream();
    expect([shown(page), onRefund.mock.calls.length]).toEqual([['refund: output-available', 'Reply 3'], 1]);
  });

  it('remembers a write through an attempt that did not make it', async () => {
    const replies = [refundOf(7), { text: 'One' }, { text: 'Two' }, refundOf(7), { text: 'Three' }, refundOf(8)];
    const { chat, refunds } = await setUpChat(({ serial }) => replies[serial - 1]);
    await chat.sendMessage({ text: 'Refund it.' });
    for (const last of ['Two', 'Three', '(waiting)']) {
      await chat.regenerate();
      expect([shown(chat).at(-1), refunds]).toEqual([last, [7]]);
    }
  });

  it('treats an edited message as another attempt at its turn', async () => {
    const { chat, refunds, keel, requests } = await setUpChat(refunding(7, 7, 8));
    await chat.sendMessage({ text: 'Refnud 7.' });
    const messageId = chat.messages[0].id;
    await chat.sendMessage({ text: 'Refund 7.', messageId });
    expect([requests.at(-1).prompts, shown(chat).at(-1)]).toEqual([['Refund 7.'], 'Reply 4']);
    await chat.sendMessage({ text: 'Refund 8.', messageId });
    expect([shown(chat).at(-1), refunds, (await keel.runs.list()).length]).toEqual(['(waiting)', [7], 1]);
  });

  it('draws on the budget of the turn', async () => {
    const { chat, requests } = await setUpChat(() => ({ text: 'Hi.' }), { route: { run: { budget: { calls: 2 } } } });
    await chat.sendMessage({ text: 'Hello.' });
    await chat.regenerate();
    await chat.regenerate();
    expect([shown(chat), requests.length]).toEqual([['(budget)'], 2]);
    await chat.sendMessage({ text: 'Hello again.' });
    expect(shown(chat)).toEqual(['Hi.']);
  });

  it('happens once for two requests at the same moment', async () => {
    const { chat, another, requests } = await setUpChat(({ serial }) => ({ text: `Reply ${serial}` }));
    await chat.sendMessage({ text: 'Hello.' });
    const tabs = [1, 2].map(() => chatClient(another().fetch, { messages: chat.messages }));
    await Promise.all(tabs.map((tab) => tab.regenerate()));
    expect([tabs.map(shown), requests.length]).toEqual([[['Reply 2'], ['Reply 2']], 2]);
  });

  it('replaces an answer that is still under way in another process', async () => {
    const slow = gate();
    const { chat, another } = await setUpChat(({ serial }) =>
      serial === 1 ? slow.hold({ text: 'Old' }) : { text: 'New' },
    );
    const first = chat.sendMessage({ text: 'Hello.' });
    await slow.reached;
    const tab = await another().reload();
    await Promise.all([tab.regenerate(), first]);
    expect([shown(chat), shown(tab)]).toEqual([['(cancelled)'], ['New']]);
  });
});

describe('a client that goes away', () => {
  async function leaveMidway(route) {
    const slow = gate();
    const shop = await setUpChat(({ results }) => (results.length ? slow.hold({ text: 'All done.' }) : refundOf(7)), {
      route,
    });
    const sent = shop.chat.sendMessage({ text: 'Refund 7.' });
    await slow.reached;
    await Promise.all([shop.chat.stop(), sent]);
    return { ...shop, slow };
  }

  it('joins the live run from another process, and later gets the finished one', async () => {
    const { another, slow, refunds, requests } = await leaveMidway();
    const page = await another().reload();
    const resumed = page.resumeStream();
    await vi.waitFor(() => expect(shown(page)).toEqual([REFUNDED[0]]), LONG);
    slow.open();
    await resumed;
    const later = await another().reload();
    await later.resumeStream();
    for (const one of [page, later]) expect([one.messages.length, shown(one)]).toEqual([2, REFUNDED]);
    expect([refunds, requests.length]).toEqual([[7], 2]);
  });

  it('leaves the host a promise that lasts until the run is saved', async () => {
    const promises = [];
    const { keel, slow } = await leaveMidway({ waitUntil: (finished) => promises.push(finished) });
    slow.open();
    await Promise.all(promises);
    expect(await keel.runs.list()).toMatchObject([{ status: 'completed' }]);
  });

  it("stops the run under `onDisconnect: 'cancel'`, and the same request resumes it", async () => {
    const promises = [];
    const shop = await leaveMidway({ onDisconnect: 'cancel', waitUntil: (finished) => promises.push(finished) });
    await Promise.all([...promises, shop.requests[1].closed]);
    expect(await shop.keel.runs.list()).toMatchObject([{ status: 'stopped', reason: 'cancelled' }]);
    shop.slow.open();
    const page = await shop.reload();
    await page.sendMessage();
    expect([shown(page), shop.refunds]).toEqual([REFUNDED, [7]]);
  });

  it('can stop the run from another process with a DELETE', async () => {
    const { another, requests } = await leaveMidway();
    const { fetch, reload } = another();
    expect((await fetch(`${API}/c1/stream`, { method: 'DELETE' })).status).toBe(204);
    const page = await reload();
    await page.resumeStream();
    expect([shown(page), requests.length]).toEqual([[REFUNDED[0], '(cancelled)'], 2]);
  });
});
