import { wrapLanguageModel } from 'ai';
import type { AnyModel } from './provider-types.ts';

const PROBE = { specificationVersion: 'v4' } as AnyModel;
const MAJORS: Record<string, 5 | 6> = { v2: 5, v3: 6 };

/** The installed AI SDK exports no version, but it stamps a model that it wraps with its own model interface. */
export const sdkMajor: 5 | 6 | 7 =
  MAJORS[wrapLanguageModel({ model: PROBE, middleware: {} }).specificationVersion] ?? 7;
