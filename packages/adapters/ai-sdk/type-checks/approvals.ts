// Compiled, never run. Only AI SDK 7 has `toolApproval`.
import { guardApproval, guardTools } from '@evenkeel/ai-sdk';
import { generateText, type LanguageModel, ToolLoopAgent, tool } from 'ai';
import type { Keel } from 'evenkeel';
import { z } from 'zod';

declare const keel: Keel;
declare const model: LanguageModel;

const count = tool({ inputSchema: z.object({ word: z.string() }), execute: ({ word }) => word.length });
const tools = guardTools(keel, { count });

await generateText({
  model,
  tools,
  prompt: '',
  toolApproval: guardApproval({ count: ({ word }) => (word.length > 9 ? 'user-approval' : 'approved') }),
});
new ToolLoopAgent({ model, tools, toolApproval: guardApproval({ count: 'user-approval' }) });

// @ts-expect-error: no such tool
await generateText({ model, tools, prompt: '', toolApproval: guardApproval({ cuont: 'user-approval' }) });
