import { gateway, wrapLanguageModel } from 'ai';
import type { AnyModel, Model } from './provider-types.ts';

/** Where the SDK looks up a model that is given by its id. */
export const defaultProvider = (): NonNullable<typeof globalThis.AI_SDK_DEFAULT_PROVIDER> =>
  globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway;

/** Mastra's router names the oldest interface, but may answer in any. Converting its replies would spoil them. */
const isMastras = (model: AnyModel): boolean => 'serializeForSpan' in model;

/** With no middleware, AI SDK 7 brings the model of an older provider up to date. Earlier versions leave it as it is. */
export const upToDate = (model: AnyModel): Model =>
  isMastras(model) ? (model as Model) : wrapLanguageModel({ model, middleware: [] });
