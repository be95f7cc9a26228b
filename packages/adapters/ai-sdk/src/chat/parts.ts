// The UI's parts and chunks, typed loosely, since each major version of the SDK has its own set of them.
import type { UIMessage } from 'ai';
import type { ChatNotice } from 'evenkeel';

export interface Part {
  type: string;
  id?: string;
  data?: unknown;
  toolCallId?: string;
  state?: string;
  output?: unknown;
  errorText?: string;
  preliminary?: boolean;
  providerExecuted?: boolean;
  approval?: { id?: unknown; approved?: unknown; reason?: unknown };
}

export interface Chunk extends Omit<Part, 'state' | 'approval'> {
  toolName?: string;
  input?: unknown;
  delta?: string;
  [field: string]: unknown;
}

export const NOTICE = 'data-notice';

export const partsOf = (message: UIMessage | undefined): Part[] => (message?.parts ?? []) as Part[];
export const isTool = ({ type }: Part): boolean => type === 'dynamic-tool' || type.startsWith('tool-');
export const hasResult = ({ state, preliminary }: Part): boolean => !!state?.startsWith('output-') && !preliminary;
export const noticeIn = ({ type, data }: Part): ChatNotice | undefined =>
  type === NOTICE ? (Object(data) as ChatNotice) : undefined;

/** Whether the reply shows a stop that no approval is going to lift. */
export const hasStopped = (parts: Part[]): boolean =>
  parts.map(noticeIn).some((notice) => notice?.type === 'stopped' && notice.reason !== 'waiting');

/** Whether the client lost the stream in the middle of a text. */
export const isCutShort = (parts: Part[]): boolean =>
  parts.slice(lastStepAt(parts)).some(({ state }) => state === 'streaming');

/** What a reply says: its parts without notices, and without each step that was cut off and started again. */
export function contentOf(parts: Part[]): Part[] {
  const kept: Part[] = [];
  for (const part of parts) {
    const notice = noticeIn(part);
    if (!notice) kept.push(part);
    else if (notice.type === 'restarted') kept.length = lastStepAt(kept);
  }
  return kept;
}

export function lastStepAt(parts: { type: string }[]): number {
  const index = parts.findLastIndex(({ type }) => type === 'step-start');
  return Math.max(index, 0);
}

/** Adds a chunk to a list, as part of the one before if both are pieces of one text. A UI renders once for each chunk. */
export function append(chunks: Chunk[], chunk: Chunk): void {
  const last = chunks.at(-1);
  const isPlainDelta = /^(?:text|reasoning)-delta$/.test(chunk.type) && !chunk.providerMetadata;
  if (isPlainDelta && last?.type === chunk.type && last.id === chunk.id)
    chunks[chunks.length - 1] = { ...last, delta: `${last.delta}${chunk.delta}` };
  else chunks.push(chunk);
}
