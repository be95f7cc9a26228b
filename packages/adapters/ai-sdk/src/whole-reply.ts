import type { GenerateResult, StreamPart } from './provider-types.ts';

/** What `failIf`, `output` and `loop.text` are given, streamed or not. */
export type ModelReply = Pick<GenerateResult, 'content' | 'finishReason' | 'usage' | 'providerMetadata'>;

/** The parts that a stream and a whole reply have in the same form. */
const AS_THEY_ARE: string[] = ['tool-call', 'tool-result', 'source', 'file'];

/** The reply that a stream's parts add up to, once its `finish` has come. */
export function assemble(parts: StreamPart[]): ModelReply | undefined {
  const last = parts.at(-1);
  if (last?.type !== 'finish') return undefined;
  const content: ModelReply['content'] = [];
  const texts = new Map<string, { type: 'text' | 'reasoning'; text: string }>();
  for (const part of parts) {
    if (AS_THEY_ARE.includes(part.type)) content.push(part as ModelReply['content'][number]);
    if (part.type !== 'text-delta' && part.type !== 'reasoning-delta') continue;
    const key = `${part.type} ${part.id}`;
    const whole = texts.get(key) ?? { type: part.type === 'text-delta' ? 'text' : 'reasoning', text: '' };
    if (!texts.has(key)) content.push(whole);
    texts.set(key, whole);
    whole.text += part.delta;
  }
  const { finishReason, usage, providerMetadata } = last;
  return { content, finishReason, usage, providerMetadata };
}
