import * as z from 'zod';
import { CheckpointError } from '../checkpoint-error.ts';

/** Parses stored JSON and checks its shape. `what` names the record in the error. */
export function readRecord<Record>(schema: z.ZodType<Record>, text: string, what: string): Record {
  try {
    return schema.parse(JSON.parse(text));
  } catch (cause) {
    const problem = cause instanceof z.ZodError ? z.prettifyError(cause) : 'it is not valid JSON';
    throw new CheckpointError('corrupt', `${what} is damaged, and was left as it is: ${problem}`, { cause });
  }
}
