import { checkValue, is } from '@evenkeel/core';
import type { AgentInputItem, Session } from '@openai/agents';
import type { Keel, Run } from 'evenkeel';
import { plainDataCodec } from 'evenkeel/adapter';

type Method = (...args: unknown[]) => Promise<unknown>;

/** The SDK's methods that add items to a session's history, and the others that read or change it. */
const ADDING: PropertyKey[] = ['addItems', 'addItemsWithCompactionOwnership'];
const OTHERS: PropertyKey[] = [
  'getItems',
  'getItemsWithCompactionOwnership',
  'popItem',
  'clearSession',
  'replaceHistoryWithCompaction',
  'applyHistoryMutations',
  'applyHistoryTransaction',
  'runCompaction',
];

/** A stream that fails adds its input alone, and its resume then adds the input and the output together. */
async function addOnce(run: Run, add: Method, [items, ...rest]: unknown[]): Promise<void> {
  for (let left = items as AgentInputItem[]; left.length > 0; ) {
    const adding = left;
    left = left.slice(await run.step('session.addItems', () => add(adding, ...rest).then(() => adding.length)));
  }
}

/**
 * Makes a session safe to resume with: inside a run, a resume reads the history as it was, and adds no item twice.
 *
 * @example
 * await keel.run({ id }, () => runner.run(agent, 'Refund order 42.', { session: guardSession(keel, session) }));
 */
export function guardSession<Given extends Session>(keel: Keel, session: Given): Given {
  checkValue('guardSession', 'keel', keel, is.having('a keel, from createKeel', 'current'));
  checkValue('guardSession', 'session', session, is.having('a Session', 'getItems', 'addItems'));
  return new Proxy(session, {
    get(target, field): unknown {
      const member: unknown = Reflect.get(target, field);
      if (typeof member !== 'function' || field === 'constructor') return member;
      // Its own methods must see the real session, or one would be saved inside another.
      const method: Method = member.bind(target);
      if (![...ADDING, ...OTHERS].includes(field)) return method;
      return async (...args: unknown[]): Promise<unknown> => {
        const run = keel.current();
        if (!run) return method(...args);
        if (ADDING.includes(field)) return addOnce(run, async (...given) => method(...given), args);
        return run.step(`session.${String(field)}`, () => method(...args), { codec: plainDataCodec });
      };
    },
  });
}
