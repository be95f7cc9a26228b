// The program that fixtures/approval-1.json was made with.
import { RunContext } from '@openai/agents';
import { z } from 'zod';
import { guardTool } from '../src/index.ts';

export function asking(keel, execute, needsApproval) {
  const send = guardTool(keel, { name: 'send', description: '', parameters: z.object({}), execute, needsApproval });
  return keel.run({ id: 'r' }, () => send.invoke(new RunContext(), '{}', { toolCall: { callId: 'call_1' } }));
}
