import { RunContext } from '@openai/agents';
import { createKeel, memoryStore } from 'evenkeel';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import version1 from '../test/fixtures/context-1.json' with { type: 'json' };
import { fillCart, shopping } from '../test/shopping.ts';
import { guardTool } from './index.ts';

test("version 1 of a tool's changes to the context is restored", async () => {
  const store = memoryStore();
  await store.write((await store.acquire('r', version1.run)).lease, { put: version1.entries, release: true });
  const [context, execute] = [{ cart: [], coupon: 'TEA' }, vi.fn()];
  await shopping(createKeel({ store }), execute, context);
  expect(context).toEqual({ cart: [{ item: 'tea', at: new Date(0) }] });
  expect(execute).not.toHaveBeenCalled();
});

test('only the data that a tool has changed is stored, and a resume keeps its own clients', async () => {
  class Database {
    queries = 0;
  }
  const store = memoryStore();
  const contextOf = () => ({ cart: [], token: 'hunter2', database: new Database(), log() {} });
  const execute = (args, run) => run.context.database.queries++ + fillCart(args, run);
  await shopping(createKeel({ store }), execute, contextOf());
  expect(JSON.stringify(await store.getEntries('r'))).not.toMatch(/hunter2|queries/);

  const context = contextOf();
  const before = { ...context };
  await shopping(createKeel({ store }), execute, context);
  expect(context).toStrictEqual({ ...before, cart: [{ item: 'tea', at: new Date(0) }] });
});

test('a call outside a run names its tool', async () => {
  const add = guardTool(createKeel(), { name: 'add', description: '', parameters: z.object({}), execute: fillCart });
  await expect(add.invoke(new RunContext({}), '{}', { toolCall: { callId: '1' } })).rejects.toThrow(
    /^The tool "add" was/,
  );
});
