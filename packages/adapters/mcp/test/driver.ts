// MCP has no agent loop of its own, so this is the one that its users write.
import OpenAI from 'openai';
import { guardClient } from '../src/index.ts';
import { connect, LINES, serverWith } from './lines.ts';

async function runAgent(sdk, { keel, tools, baseUrl, model, prompt, maxSteps, signal }) {
  const served = tools.map(({ name, input, run, guard }) => [
    name,
    {
      inputSchema: input,
      annotations: { readOnlyHint: guard.effect === 'read' },
      run: (args, context) => run(args, context.signal),
    },
  ]);
  const client = await connect(sdk, serverWith(sdk, Object.fromEntries(served)));
  const overrides = Object.fromEntries(tools.map(({ name, guard: { effect: _annotated, ...rest } }) => [name, rest]));
  const mcp = keel ? await guardClient(keel, client, { tools: overrides }) : client;

  const openai = new OpenAI({ baseURL: baseUrl, apiKey: 'test', maxRetries: 0 });
  const complete = (request) => openai.chat.completions.create(request, { signal });
  const chat = keel ? keel.model('chat', complete) : complete;
  const messages = [{ role: 'user', content: prompt }];
  try {
    for (let step = 0; step < maxSteps; step++) {
      const offered = (await mcp.listTools()).tools.map(({ name, inputSchema }) => ({
        type: 'function',
        function: { name, parameters: inputSchema },
      }));
      const [{ message }] = (await chat({ model, messages, tools: offered })).choices;
      if (!message.tool_calls?.length) return message.content;
      messages.push(message);
      for (const { id, function: called } of message.tool_calls) {
        const result = await sdk.call(mcp, { name: called.name, arguments: JSON.parse(called.arguments) }, { signal });
        messages.push({ role: 'tool', tool_call_id: id, content: result.content.map(({ text }) => text).join('\n') });
      }
    }
    throw Object.assign(new Error('The loop ran out of steps.'), { name: 'StepLimit' });
  } finally {
    await mcp.close();
  }
}

export const driverFor = (line) => ({
  name: `MCP ${line}`,
  url: new URL(`?${line}`, import.meta.url).href,
  run: async (task) => runAgent(await LINES[line](), task),
});

/** For a child process, which names the line in the URL that it loads. */
export const driver = driverFor(new URL(import.meta.url).search.slice(1));

/** The others concern the model's provider, or a framework's own sub-agents and approvals. */
export const APPLICABLE = ['flaky-tool', 'loop', 'fatal', 'breaker', 'crash', 'abort', 'cancel', 'invalid-input'];
