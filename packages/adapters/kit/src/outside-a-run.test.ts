import { expect, test } from 'vitest';
import { awaitApproval, rejectedOutcome } from './index.ts';

test.each([
  ['an approval', () => awaitApproval('send', 'call-1', {})],
  ['a rejected call', () => rejectedOutcome({ tool: 'send', args: {}, problem: 'No address.' })],
])('%s outside a run names its tool in a whole sentence', async (_what, make) => {
  await expect(make()).rejects.toThrow(/^The tool "send" was called outside a run\./);
});
