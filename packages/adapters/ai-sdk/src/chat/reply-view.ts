import { canonical, redactValue } from '@evenkeel/core';
import type { UIMessage } from 'ai';
import type { ChatApproval, ChatLines, ChatNotice } from 'evenkeel';
import type { ClientFeatures } from './client-features.ts';
import type { TurnEvent } from './engine.ts';
import {
  append,
  type Chunk,
  contentOf,
  hasResult,
  hasStopped,
  isCutShort,
  isTool,
  lastStepAt,
  NOTICE,
  noticeIn,
  type Part,
  partsOf,
} from './parts.ts';

export interface Viewer extends ClientFeatures {
  line(name: keyof ChatLines): string;
  isGuarded(tool: string): boolean;
}

/** A part that the client has. All tool parts are of the type `tool`. */
interface Shown {
  type: string;
  callId?: string;
  /** The latest chunk that named a tool call. */
  call?: Chunk;
  /** `held`: it is to be sent again, since it shows as failed until another call is approved, or has half its input. */
  state?: 'asked' | 'answered' | 'held' | 'done';
  approvalId?: unknown;
  /** What this client decided. */
  approved?: unknown;
}

/** The type of the part that a chunk starts, where it is not the chunk's own. */
const STARTS: Record<string, string> = {
  'start-step': 'step-start',
  'text-start': 'text',
  'reasoning-start': 'reasoning',
};
const STATES: Record<string, Shown['state']> = {
  'input-streaming': 'held',
  'approval-requested': 'asked',
  'approval-responded': 'answered',
};

const isUpdatable = ({ type, id }: { type: string; id?: string }): boolean => type.startsWith('data-') && id != null;

/**
 * Brings one client's copy of a reply up to date. A run gives its reply from the start each time that it is resumed,
 * while `useChat` adds whatever it is sent to the parts that it has. So the parts that it has are counted, and skipped.
 */
export class ReplyView {
  readonly #viewer: Viewer;
  #shown: Shown[];
  /** Those that this pass through the reply has yet to come to, by type. */
  #ahead = new Map<string, Shown[]>();
  readonly #calls = new Map<string, { shown: Shown; isOld: boolean }>();
  /** The id of the call that each of the SDK's own approvals is for. */
  readonly #requests = new Map<unknown, string>();
  /** The chunks that would end the texts that are being sent, by type and id. */
  readonly #ends = new Map<string, Chunk>();
  #isMidStep = false;
  /** The client's last step may lack its end, or be asked of the model again. */
  readonly #isBrokenOff: boolean;
  /** The id of a notice that holds until the reply goes on. */
  #standing: string | undefined;
  #finish: Chunk = { type: 'finish' };
  #out: Chunk[] = [];

  /** `reply` is the client's copy, if it has one. */
  constructor(reply: UIMessage | undefined, viewer: Viewer) {
    const parts = partsOf(reply);
    const stateOf = (part: Part): Shown['state'] => {
      if (part.state === 'output-error' && part.errorText === viewer.line('held')) return 'held';
      return hasResult(part) ? 'done' : STATES[`${part.state}`];
    };
    this.#viewer = viewer;
    this.#shown = contentOf(parts)
      .filter((part) => !isUpdatable(part))
      .map((part) =>
        isTool(part)
          ? {
              type: 'tool',
              callId: part.toolCallId,
              state: stateOf(part),
              approvalId: part.approval?.id,
              approved: part.approval?.approved,
            }
          : { type: part.type },
      );
    this.#standing = parts.findLast((part) => /^(?:stopped|waiting)$/.test(`${noticeIn(part)?.type}`))?.id;
    const step = this.#lastStep();
    // A step that came as far as a whole call is saved, and replays as it was.
    const isUnsaved = step.length > 0 && step.every(({ type, state }) => type !== 'tool' || state === 'held');
    this.#isBrokenOff = isCutShort(contentOf(parts)) || (hasStopped(parts) && isUnsaved);
    this.#rewind();
  }

  /** The chunks to send before any event. */
  open(messageId: string): Chunk[] {
    this.#out = [{ type: 'start', messageId }];
    this.#withdrawNotice();
    if (this.#isBrokenOff) {
      this.#isMidStep = true;
      this.#notice({ type: 'restarted', message: this.#viewer.line('restarted') });
    }
    return this.#out;
  }

  /** The chunks to send for these events. */
  take(events: TurnEvent<Chunk>[]): Chunk[] {
    this.#out = [];
    const pieces = events.flatMap((event) => ('piece' in event ? event.piece : []));
    const byClient = new Set(pieces.filter(isClientsResult).map(({ toolCallId }) => toolCallId));
    for (const event of events) {
      if ('notice' in event) this.#notice(event.notice);
      // `useChat` runs each call that is not a provider's, and a client has run this one. Its result takes the mark off.
      else if (event.piece.type === 'tool-input-available' && byClient.has(event.piece.toolCallId))
        this.#piece({ ...event.piece, providerExecuted: true });
      else this.#piece(event.piece);
    }
    return this.#out;
  }

  /** The chunks to send last. They leave no text open, so that an open one shows that the stream was lost. */
  close(): Chunk[] {
    return [...this.#ends.values(), this.#finish];
  }

  #lastStep(): Shown[] {
    return this.#shown.slice(lastStepAt(this.#shown)).filter(({ type }) => type !== 'step-start');
  }

  #send(...chunks: Chunk[]): void {
    for (const chunk of chunks) append(this.#out, chunk);
  }

  #rewind(): void {
    this.#ahead = Map.groupBy(this.#shown, ({ type }) => type);
    this.#calls.clear();
  }

  /** The client's next part of that type, and whether it had it already. */
  #next(type: string, callId?: string): { shown: Shown; isOld: boolean } {
    const ahead = this.#ahead.get(type) ?? [];
    const index = ahead.findIndex((one) => one.callId === callId);
    if (index >= 0) return { shown: ahead.splice(index, 1)[0] as Shown, isOld: true };
    const shown = { type, callId };
    this.#shown.push(shown);
    this.#isMidStep = true;
    return { shown, isOld: false };
  }

  #piece(chunk: Chunk): void {
    const { type, id, messageMetadata } = chunk;
    const [, kind, phase] = /^(text|reasoning)-(start|delta|end)$/.exec(type) ?? [];
    if (type === 'finish') this.#finish = chunk;
    else if (type === 'start') this.#send(...(messageMetadata ? [{ type: 'message-metadata', messageMetadata }] : []));
    else if (type === 'reset-step') this.#resetByRetry(chunk);
    else if (type === 'finish-step') {
      if (this.#isMidStep) this.#send(chunk);
      this.#isMidStep = false;
    } else if (type.startsWith('tool-')) this.#tool(chunk);
    else if (kind && phase !== 'start') {
      if (this.#ends.has(`${kind} ${id}`)) this.#send(chunk);
      if (phase === 'end') this.#ends.delete(`${kind} ${id}`);
    } else if (type === 'message-metadata' || isUpdatable(chunk)) this.#send(chunk);
    else if (chunk.transient) this.#send(...(this.#ahead.get('step-start')?.length ? [] : [chunk]));
    else if (!this.#next(STARTS[type] ?? type).isOld) {
      this.#send(chunk);
      if (kind) this.#ends.set(`${kind} ${id}`, { type: `${kind}-end`, id });
    }
  }

  #tool(chunk: Chunk): void {
    const { type, toolCallId = '' } = chunk;
    if (type === 'tool-approval-response') {
      const callId = this.#requests.get(chunk.approvalId) ?? '';
      if (this.#calls.get(callId)?.shown.state === 'asked' && this.#viewer.canAnswer) this.#send(chunk);
      // Early releases of AI SDK 7 leave a refused call without a result.
      if (callId && !chunk.approved) this.#tool({ type: 'tool-output-denied', toolCallId: callId });
      return;
    }
    if (type === 'tool-approval-request') this.#requests.set(chunk.approvalId, toolCallId);
    const isInput = type.startsWith('tool-input-');
    // Some providers use a call's id again in the next step, so a call that has its input is followed by a new one.
    if (isInput && this.#calls.get(toolCallId)?.shown.call?.type !== 'tool-input-start')
      this.#calls.set(toolCallId, this.#next('tool', toolCallId));
    const { shown = { type: 'tool' }, isOld } = this.#calls.get(toolCallId) ?? {};
    if (isInput && type !== 'tool-input-delta') shown.call = chunk;
    if (shown.state === 'held' && type === 'tool-input-available') {
      shown.state = undefined;
      this.#send(chunk);
    }
    if (shown.state === 'done' || (isOld && isInput) || (shown.state && type === 'tool-approval-request')) return;

    if (type === 'tool-approval-request') Object.assign(shown, { state: 'asked', approvalId: chunk.approvalId });
    else if (!chunk.preliminary && /^tool-(?:output-|input-error)/.test(type)) shown.state = 'done';
    // Another tab decided otherwise first, and a part must agree with its approval.
    const approved = type !== 'tool-output-denied';
    if (shown.state === 'done' && shown.approved === !approved && this.#viewer.canAnswer)
      this.#send({ type: 'tool-approval-response', approvalId: shown.approvalId, approved });
    const isKnownAsRefused = shown.approvalId !== undefined || !shown.call;
    this.#send(...(type === 'tool-output-denied' && !isKnownAsRefused ? this.#denial(toolCallId) : [chunk]));
  }

  /** A denied part is valid only with its approval, which a stream can answer from AI SDK 7 on. */
  #denial(toolCallId: string): Chunk[] {
    if (!this.#viewer.canAnswer)
      return [{ type: 'tool-output-error', toolCallId, errorText: this.#viewer.line('declined') }];
    return [
      { type: 'tool-approval-request', approvalId: toolCallId, toolCallId },
      { type: 'tool-approval-response', approvalId: toolCallId, approved: false },
      { type: 'tool-output-denied', toolCallId },
    ];
  }

  #notice(notice: ChatNotice): void {
    if (notice.type === 'restarted') {
      if (this.#isMidStep) this.#takeBackStep(notice);
      this.#rewind();
      return;
    }
    if (notice.type !== 'waiting') this.#withdrawNotice();
    if (notice.type === 'resumed') return;
    if (notice.type === 'stopped') {
      this.#endTexts();
      const calls = this.#lastStep().filter(({ type }) => type === 'tool');
      const isAnswered = calls.length > 0 && calls.every(({ state }) => state === 'done');
      if (notice.reason === 'waiting') this.#ask(notice.approvals);
      // Early releases of AI SDK 5 post a step that has its results even after an error, which would undo the stop.
      else if (!this.#viewer.canAsk && isAnswered) this.#piece({ type: 'start-step' });
    }
    this.#standing ??= crypto.randomUUID();
    this.#send({ type: NOTICE, id: this.#standing, data: notice });
    // The error also keeps `sendAutomaticallyWhen` from posting the reply back.
    if (notice.type === 'stopped')
      this.#finish = notice.reason === 'waiting' ? { type: 'finish' } : { type: 'error', errorText: notice.message };
  }

  /** Where the client cannot take parts back, the notice marks the step before it as cut off. */
  #takeBackStep(notice: ChatNotice): void {
    this.#withdrawNotice();
    this.#endTexts();
    if (this.#viewer.canReset) this.#send({ type: 'reset-step' });
    this.#send({ type: NOTICE, data: notice });
    this.#shown.length = lastStepAt(this.#shown);
    this.#isMidStep = false;
  }

  /** The SDK's own `streamRetries` asks again within the step. */
  #resetByRetry({ notice }: Chunk): void {
    if (!this.#isMidStep) return;
    this.#takeBackStep(notice as ChatNotice);
    this.#piece({ type: 'start-step' });
  }

  #endTexts(): void {
    this.#send(...this.#ends.values());
    this.#ends.clear();
  }

  #withdrawNotice(): void {
    if (this.#standing) this.#send({ type: NOTICE, id: this.#standing, data: { type: 'resumed', message: '' } });
    this.#standing = undefined;
  }

  #ask(approvals: ChatApproval[]): void {
    const open = [...this.#calls.values()].flatMap(({ shown }) => (shown.call && shown.state !== 'done' ? shown : []));
    const asked = new Set<Shown>();
    for (const { id, tool, input, callId, message } of this.#viewer.canAsk ? approvals : []) {
      const isIt = ({ toolName, toolCallId, input: given }: Chunk): boolean =>
        toolName === tool && (callId ? toolCallId === callId : canonical(redactValue(given)) === canonical(input));
      // A call inside a sub-agent has no part, and is listed only in the notice.
      const shown = open.find((one) => !asked.has(one) && isIt(one.call as Chunk));
      if (!shown) continue;
      asked.add(shown);
      const request = { type: 'tool-approval-request', approvalId: id, toolCallId: shown.call?.toolCallId };
      this.#send(this.#viewer.canSayWhy ? { ...request, reason: message } : request);
    }
    // `useChat` posts its approvals only once every other call of the step has a result.
    for (const shown of asked.size > 0 ? open : []) {
      const { toolName = '', toolCallId } = shown.call as Chunk;
      if (asked.has(shown) || shown.state || !this.#viewer.isGuarded(toolName)) continue;
      this.#send({ type: 'tool-output-error', toolCallId, errorText: this.#viewer.line('held') });
    }
    // An approved call may be waiting for someone else. Left as answered, it would be posted again without end.
    if (asked.size === 0) this.#send(...open.flatMap(({ state, call }) => (state === 'answered' && call) || []));
  }
}

const isClientsResult = ({ type, providerExecuted }: Chunk): boolean =>
  type.startsWith('tool-output-') && providerExecuted === false;
