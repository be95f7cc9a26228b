import { type Check, type EventEnvelope, is, redactValue } from '@evenkeel/core';

export interface RecordOptions {
  /** About how many characters to keep of a call's `input`, and of its `value`. 0 leaves both out. Default: 10,000. */
  maxChars?: number;
}

export const RECORD_CHECKS: Record<keyof RecordOptions, Check> = { maxChars: is.integer(0) };

const PAYLOADS = ['input', 'value', 'goal'];

/** An event as plain JSON without secrets. Each field is cut alone, so that a large one cannot crowd out the rest. */
export function toEventRecord(event: EventEnvelope, { maxChars }: RecordOptions): Record<string, unknown> {
  const record: Record<string, unknown> = { type: event.type, at: event.at };
  for (const [name, field] of Object.entries(event)) {
    const isPayload = PAYLOADS.includes(name);
    if (field === undefined || Object.hasOwn(record, name) || (isPayload && maxChars === 0)) continue;
    if (isPayload) record[name] = redactValue(field, { maxChars });
    // The field's name may be what marks it as a secret.
    else Object.assign(record, redactValue({ [name]: field }));
  }
  return record;
}
