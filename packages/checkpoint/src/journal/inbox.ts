import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import type { Store } from '../store.ts';
import { loadNote } from './contents.ts';
import { readRecord } from './read-record.ts';

/** What reaches a run from outside, without its lease. */
export interface Message {
  /** New for each post, so that a run can note that it has used this one. */
  id: string;
  body: string;
}

const messageSchema: z.ZodType<Message> = z.object({ id: z.string(), body: z.string() });

export const CANCEL = 'cancel';
export const answerTo = (name: string): string => `answer:${name}`;
export const endOfAttempt = (attemptId: string): string => `attempt:${attemptId}`;

export function postMessage(store: Store, runId: string, name: string, body: string): Promise<boolean> {
  return store.post(runId, name, JSON.stringify({ id: randomUUID(), body } satisfies Message));
}

export const readMessage = (runId: string, name: string, text: string): Message =>
  readRecord(messageSchema, text, `Message ${name} of run ${JSON.stringify(runId)}`);

const usedNote = (name: string): string => `used:${name}`;

/** Whether a run has a message of that name that it has not used, for someone who does not hold the run. */
export async function hasUnusedMessage(store: Store, runId: string, name: string): Promise<boolean> {
  const text = (await store.getInbox(runId)).get(name);
  return text !== undefined && readMessage(runId, name, text).id !== (await loadNote(store, runId, usedNote(name)));
}

interface Recipient {
  id: string;
  store: Store;
  options: { onCancel?: (message: string) => void };
  getNote(name: string): unknown;
  setNote(name: string, note: unknown): void;
}

/** A run's own view of its messages. Its notes remember which it has used. */
export class Inbox {
  /** The store's inbox version as of the last `read`. */
  seen = 0;
  #version: number;
  #messages = new Map<string, Message>();
  readonly #session: Recipient;

  constructor(session: Recipient, version: number) {
    this.#session = session;
    this.#version = version;
  }

  /** Another run's messages, to read without using them. */
  static of(store: Store, id: string): Inbox {
    return new Inbox({ id, store, options: {}, getNote() {}, setNote() {} }, 0);
  }

  /** Takes the version that a write reported, and reads what is new. A read that fails is tried again after the next. */
  notice(version: number): void {
    this.#version = version;
    if (version > this.seen) this.read().catch(() => {});
  }

  async read(): Promise<void> {
    const { store, id, options } = this.#session;
    const version = this.#version;
    const stored = await store.getInbox(id);
    this.#messages = new Map(Array.from(stored, ([name, text]) => [name, readMessage(id, name, text)]));
    this.seen = Math.max(this.seen, version);
    const cancel = options.onCancel && this.take(CANCEL);
    if (cancel !== undefined) options.onCancel?.(cancel);
  }

  /** The message of that name, unless the run has used it. */
  peek(name: string): Message | undefined {
    const message = this.#messages.get(name);
    return this.#session.getNote(usedNote(name)) === message?.id ? undefined : message;
  }

  /** Gives a message's body once. It counts as used from the session's next save. */
  take(name: string): string | undefined {
    const message = this.peek(name);
    if (message) this.#session.setNote(usedNote(name), message.id);
    return message?.body;
  }
}
