// An agent whose process is killed in its second call, when it is told to die.
import { traceFile } from '@evenkeel/observe';
import { createKeel, sqliteStore } from 'evenkeel';

const [db, trace, fate] = process.argv.slice(2);
const store = sqliteStore(db);
const keel = createKeel({ store, onEvent: traceFile(trace) });
const plan = keel.model('plan', () => ({ usage: { input_tokens: 1_000, output_tokens: 0 } }), { model: 'gpt-4o' });
const search = keel.tool('search', () => (fate === 'die' ? process.kill(process.pid, 'SIGKILL') : ['a page']), {
  effect: 'read',
});

await keel.run({ id: 'r' }, async () => {
  await plan('What to look for?');
  await search('refunds');
  await plan('What to answer?');
});
await store.close();
