import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { decide, noticeOf } from '../../test/chat-client.ts';
import { FIND, refundOf, setUpChat } from '../../test/chat-setup.ts';
import { contentOf } from './parts.ts';

const REPLIES = [
  FIND,
  refundOf(7),
  refundOf(8),
  refundOf(7, 8),
  refundOf(7, 7),
  { cutAfter: 'Cut' },
  { text: 'Done.' },
];
const ACTIONS = ['approve', 'approve', 'decline', 'regenerate', 'edit', 'go on', 'reload'];

/** A refusal shows as denied or as an error, by what the SDK can say to that client. */
const summary = ({ lastMessage }) =>
  contentOf(lastMessage.parts).map(({ type, text, state }) => [type, text ?? state?.replace('denied', 'error')]);

it('in any order of events, each write has its own approval, and a reload shows what the client has', async () => {
  const play = async (replies, actions, steps) => {
    const script = ({ serial }) => replies[serial - 1] ?? { text: `Reply ${serial}` };
    const options = {
      refund: { needsApproval: true },
      keel: { loop: false, breaker: false },
      route: { maxRestarts: 20 },
    };
    const shop = await setUpChat(script, { ...options, settings: { stopWhen: (done) => done.steps.length >= steps } });
    const approved = [];
    let { chat } = shop;
    await chat.sendMessage({ text: 'Refund.' });
    for (const [index, action] of actions.entries()) {
      const last = chat.lastMessage.parts.at(-1);
      const approvals = last.type === 'data-notice' ? (noticeOf(chat).approvals ?? []) : [];
      if (action === 'regenerate') await chat.regenerate();
      else if (action === 'edit') await chat.sendMessage({ text: `Edit ${index}`, messageId: chat.messages[0].id });
      else if (action === 'go on') await chat.sendMessage();
      else if (action !== 'reload' && approvals.length > 0) {
        if (action === 'approve') approved.push(...approvals.map(({ input }) => input.order));
        await decide(chat, action === 'approve');
      }
      const page = await shop.another().reload();
      await page.resumeStream();
      expect([chat.error, page.error, shop.errors]).toEqual([undefined, undefined, []]);
      expect(summary(page)).toEqual(summary(chat));
      if (action === 'reload') chat = page;
      for (const order of [7, 8]) {
        const count = (list) => list.filter((one) => one === order).length;
        expect(count(shop.refunds)).toBeLessThanOrEqual(count(approved));
      }
    }
  };
  const lists = [REPLIES, ACTIONS].map((from) => fc.array(fc.constantFrom(...from), { minLength: 5, maxLength: 10 }));
  await fc.assert(fc.asyncProperty(...lists, fc.constantFrom(1, 30), play), {
    seed: 1,
    numRuns: 12,
    endOnFailure: true,
  });
});
