import { modelForTest } from '@evenkeel/scenarios/testing';
import { memoryStore } from 'evenkeel';
import { chatClient, fetchFrom } from './chat-client.ts';
import { shopRoute } from './shop.ts';

export const refundOf = (...orders) => ({ calls: orders.map((order) => ['refund', { order }]) });
export const FIND = { calls: [['find', { order: 1 }]] };

/** A shop with a client. `another` gives a second keel and route that share only the store, as another process would. */
export async function setUpChat(script, { client, ...options } = {}) {
  const { baseUrl, requests } = await modelForTest(script);
  const refunds = [];
  const store = options.keel?.store ?? memoryStore();
  const another = () => {
    const shop = shopRoute(baseUrl, {
      onRefund: (order) => refunds.push(order),
      ...options,
      keel: { store, ...options.keel },
    });
    const fetch = fetchFrom(shop.route);
    /** A page that has just been loaded. */
    const reload = async () =>
      chatClient(fetch, { ...client, messages: await shop.route.messages({ user: 'ann', chat: 'c1' }) });
    return { ...shop, fetch, reload };
  };
  const shop = another();
  return { ...shop, chat: chatClient(shop.fetch, client), requests, refunds, store, another };
}

/** Holds a scripted reply back until `open` is called. `reached` settles when the model has been asked for it. */
export function gate() {
  const [arrival, opening] = [Promise.withResolvers(), Promise.withResolvers()];
  const hold = (reply) => {
    arrival.resolve();
    return opening.promise.then(() => reply);
  };
  return { hold, reached: arrival.promise, open: opening.resolve };
}
