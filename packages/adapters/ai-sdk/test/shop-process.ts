// Answers one posted request on a SQLite store, and prints each refund. The test kills it.
import { sqliteStore } from 'evenkeel';
import { API, fetchFrom } from './chat-client.ts';
import { shopRoute } from './shop.ts';

const [baseUrl, file, body] = process.argv.slice(2);
const { route } = shopRoute(baseUrl, { keel: { store: sqliteStore(file) }, onRefund: (order) => console.log(order) });
const response = await fetchFrom(route)(API, { method: 'POST', headers: { 'content-type': 'application/json' }, body });
await response.text();
