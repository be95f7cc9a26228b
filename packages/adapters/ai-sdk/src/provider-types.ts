import type { LanguageModel, wrapLanguageModel } from 'ai';

// `ai` does not export the provider interface, and a dependency on it could resolve to another version.

export type AnyModel = Exclude<LanguageModel, string>;
export type Model = ReturnType<typeof wrapLanguageModel>;
export type CallOptions = Parameters<Model['doGenerate']>[0];
export type Prompt = CallOptions['prompt'];
export type GenerateResult = Awaited<ReturnType<Model['doGenerate']>>;
export type StreamResult = Awaited<ReturnType<Model['doStream']>>;
export type StreamPart = StreamResult['stream'] extends ReadableStream<infer Part> ? Part : never;
