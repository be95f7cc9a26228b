import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI as createGoogle } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';
import Anthropic from '@anthropic-ai/sdk';
import { BedrockRuntimeClient, ConverseCommand, ConverseStreamCommand } from '@aws-sdk/client-bedrock-runtime';
import * as forAiSdk from '@evenkeel/ai-sdk';
import { guardMiddleware } from '@evenkeel/langchain';
import * as forAgents from '@evenkeel/openai-agents';
import { GoogleGenAI } from '@google/genai';
import { ChatAnthropic } from '@langchain/anthropic';
import { ChatGoogle } from '@langchain/google';
import { ChatGoogleGenerativeAI } from '@langchain/google-genai';
import { ChatOpenAI } from '@langchain/openai';
import { Mistral } from '@mistralai/mistralai';
import { Agent, OpenAIChatCompletionsModel, OpenAIResponsesModel, run, setTracingDisabled } from '@openai/agents';
import { generateText, streamText } from 'ai';
import { createAgent } from 'langchain';
import OpenAI from 'openai';

setTracingDisabled(true);
for (const name of ['LANGSMITH_TRACING', 'LANGCHAIN_TRACING_V2']) process.env[name] = 'false';

const apiKey = 'key-for-tests';
const messages = [{ role: 'user', content: 'Hi' }];
const openai = ({ url, key = apiKey }) => new OpenAI({ baseURL: `${url}/v1`, apiKey: key, maxRetries: 0 });
export const google = ({ url }) => new GoogleGenAI({ apiKey, vertexai: false, httpOptions: { baseUrl: url } });
export const bedrock = ({ http2Url }) =>
  new BedrockRuntimeClient({
    endpoint: http2Url,
    region: 'us-east-1',
    defaultsMode: 'standard',
    credentials: { accessKeyId: apiKey, secretAccessKey: apiKey },
    maxAttempts: 1,
  });

/** The providers' own SDKs: a request, how it is sent, and where the text is in a reply and in a chunk. */
export const SDKS = {
  'openai chat': {
    wire: 'chat',
    request: (model, stream) => ({
      model,
      messages,
      ...(stream && { stream, stream_options: { include_usage: true } }),
    }),
    send: (at, request) => openai(at).chat.completions.create(request),
    text: (reply) => reply.choices[0].message.content,
    delta: (chunk) => chunk.choices[0]?.delta.content,
  },
  'openai responses': {
    wire: 'responses',
    request: (model, stream) => ({ model, input: 'Hi', stream }),
    send: (at, request) => openai(at).responses.create(request),
    text: (reply) => reply.output_text,
    delta: (chunk) => chunk.delta,
  },
  anthropic: {
    wire: 'messages',
    request: (model, stream) => ({ model, messages, max_tokens: 1000, stream }),
    send: ({ url, key = apiKey }, request) =>
      new Anthropic({ baseURL: url, apiKey: key, maxRetries: 0 }).messages.create(request),
    text: (reply) => reply.content[0].text,
    delta: (chunk) => chunk.delta?.text,
  },
  google: {
    wire: 'gemini',
    request: (model) => ({ model, contents: 'Hi' }),
    send: (at, request, stream) => google(at).models[stream ? 'generateContentStream' : 'generateContent'](request),
    text: (reply) => reply.text,
    delta: (chunk) => chunk.text,
  },
  'google interactions': {
    wire: 'interactions',
    request: (model, stream) => ({ model, input: 'Hi', stream }),
    send: (at, request) => google(at).interactions.create(request),
    text: (reply) => reply.output_text,
    delta: (chunk) => chunk.delta?.text,
  },
  bedrock: {
    wire: 'converse',
    request: (modelId) => ({ modelId, messages: [{ role: 'user', content: [{ text: 'Hi' }] }] }),
    send: (at, request, stream) => bedrock(at).send(new (stream ? ConverseStreamCommand : ConverseCommand)(request)),
    text: (reply) => reply.output.message.content[0].text,
    chunks: (reply) => reply.stream,
    delta: (chunk) => chunk.contentBlockDelta?.delta.text,
  },
  mistral: {
    wire: 'chat',
    models: /^mistral/,
    request: (model) => ({ model, messages }),
    send: ({ url }, request, stream) =>
      new Mistral({ serverURL: url, apiKey }).chat[stream ? 'stream' : 'complete'](request),
    text: (reply) => reply.choices[0].message.content,
    delta: (chunk) => chunk.data.choices[0]?.delta.content,
  },
};

export async function textOf({ text, delta, chunks = (reply) => reply }, reply, stream) {
  return stream ? (await Array.fromAsync(chunks(reply), delta)).join('') : text(reply);
}

const viaSdk = (sdk) => ({
  ...sdk,
  async ask({ keel, at, model, stream, options }) {
    const guarded = keel.model('model', (request) => sdk.send(at, request, stream), options);
    return textOf(sdk, await guarded(sdk.request(model, stream)), stream);
  },
});

const viaAiSdk = (wire, make) => ({
  wire,
  async ask({ keel, at, model, stream, options }) {
    const call = {
      model: forAiSdk.guardModel(keel, make(at.url, model), options),
      prompt: 'Hi',
      maxOutputTokens: 1000,
    };
    return (await (stream ? streamText({ ...call, onError() {} }) : generateText(call))).text;
  },
});

const viaLangChain = (wire, make) => ({
  wire,
  async ask({ keel, at, model, tier, stream, options }) {
    const agent = createAgent({
      model: make(at.url, { model, apiKey, maxRetries: 0, ...(tier && { service_tier: tier }) }),
      middleware: [guardMiddleware(keel, { model: options })],
    });
    if (!stream) return (await agent.invoke({ messages })).messages.at(-1).text;
    const chunks = await Array.fromAsync(await agent.stream({ messages }, { streamMode: ['messages', 'values'] }));
    return chunks.findLast(([mode]) => mode === 'values')[1].messages.at(-1).text;
  },
});

const viaAgents = (wire, Model) => ({
  wire,
  async ask({ keel, at, model, stream, options, signal, onEvent }) {
    const agent = new Agent({
      name: 'agent',
      model: forAgents.guardModel(keel, new Model(openai(at), model), options),
    });
    const result = await run(agent, 'Hi', { stream, signal });
    if (stream) for await (const event of result) onEvent?.(event);
    return result.finalOutput;
  },
});

const chatOpenAI = (useResponsesApi) => (url, fields) =>
  new ChatOpenAI({ ...fields, useResponsesApi, configuration: { baseURL: `${url}/v1` } });

/** Every way to reach a model from inside a run. `ask` resolves to the reply's text. */
export const CLIENTS = {
  ...Object.fromEntries(Object.entries(SDKS).map(([name, sdk]) => [name, viaSdk(sdk)])),
  'AI SDK chat': viaAiSdk('chat', (url, model) => createOpenAI({ baseURL: `${url}/v1`, apiKey }).chat(model)),
  'AI SDK responses': viaAiSdk('responses', (url, model) => createOpenAI({ baseURL: `${url}/v1`, apiKey })(model)),
  'AI SDK anthropic': viaAiSdk('messages', (url, model) => createAnthropic({ baseURL: `${url}/v1`, apiKey })(model)),
  'AI SDK google': viaAiSdk('gemini', (url, model) => createGoogle({ baseURL: url, apiKey })(model)),
  'AI SDK interactions': viaAiSdk('interactions', (url, model) =>
    createGoogle({ baseURL: url, apiKey }).interactions(model),
  ),
  'LangChain chat': viaLangChain('chat', chatOpenAI(false)),
  'LangChain responses': viaLangChain('responses', chatOpenAI(true)),
  'LangChain anthropic': viaLangChain(
    'messages',
    (url, fields) => new ChatAnthropic({ ...fields, anthropicApiUrl: url }),
  ),
  'LangChain google': viaLangChain(
    'gemini',
    (url, fields) => new ChatGoogle({ ...fields, platformType: 'gai', endpoint: url }),
  ),
  'LangChain google-genai': viaLangChain(
    'gemini',
    (url, fields) => new ChatGoogleGenerativeAI({ ...fields, baseUrl: url }),
  ),
  'Agents chat': viaAgents('chat', OpenAIChatCompletionsModel),
  'Agents responses': viaAgents('responses', OpenAIResponsesModel),
};
