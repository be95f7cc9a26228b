// One turn of a conversation that refunds an order, in a process of its own.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { createKeel, sqliteStore } from 'evenkeel';

const [folder, id, mode] = process.argv.slice(2);
const keel = createKeel({ store: sqliteStore(join(folder, 'runs.db')) });
const send = async () => {
  appendFileSync(join(folder, 'refunds'), `${id}\n`);
  if (mode === 'crash') process.kill(process.pid, 'SIGKILL');
  await delay(300);
  return id;
};
const refund = keel.tool('refund', send, { effect: 'write', once: 'thread' });
console.log(JSON.stringify(await keel.run({ id, thread: 'chat' }, () => refund({ order: 7 }))));
