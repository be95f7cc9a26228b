import type { KeelEvent } from 'evenkeel';
import type { PlainEvent } from '../agent/baseline.ts';
import { isSection } from '../agent/report.ts';
import { type Entry, entry, type Style } from './terminal.ts';

export type AgentEvent = KeelEvent | PlainEvent;
type Finished = Extract<AgentEvent, { type: 'call.finished' }>;

const FAILURES_SHOWN = 12;

/** Prints an agent's events as they happen. A call that simply works gets no line. */
export class Timeline {
  readonly #startedAt = performance.now();
  #input: { query?: string; path?: string; text?: string } = {};
  #source: string | undefined;
  #failures = 0;

  say(mark: string, style: Style, text: string): void {
    const hidden = this.#failures - FAILURES_SHOWN;
    this.#failures = 0;
    if (hidden > 0) this.#detail('⋮', 'red', `and ${hidden} more failed calls`);
    this.#print({ mark, style, text });
  }

  readonly onEvent = (event: AgentEvent): void => {
    const { component } = event;
    switch (event.type) {
      case 'call.started':
        if (event.kind === 'tool') this.#input = event.input ?? {};
        if (event.kind === 'step' && /^\d/.test(component ?? '')) this.say('▸', 'bold', `${component}`);
        break;
      case 'call.finished':
        if (event.kind === 'step') this.#stepFinished(event);
        if (event.kind === 'tool') this.#toolFinished(event);
        break;
      case 'call.replayed':
        if (event.kind === 'step') this.say('↺', 'cyan', `${component}: replayed from the journal`);
        break;
      case 'retry.scheduled': {
        const cause = event.error.status ?? event.error.reason;
        this.#detail('↻', 'yellow', `${component}: ${cause}, retrying in ${(event.delayMs / 1000).toFixed(1)}s`);
        break;
      }
      case 'pace.throttled':
        this.#detail('↻', 'yellow', `${component}: rate limit, queued for ${(event.delayMs / 1000).toFixed(1)}s`);
        break;
      case 'pace.waiting':
        this.#detail('…', 'yellow', `waiting for ${component} to return`);
        break;
      case 'conversation.bad_reply':
      case 'conversation.mended':
        this.#detail('!', 'yellow', event.message);
        break;
      case 'breaker.opened':
        this.#detail('⊘', 'magenta', `breaker opens: no more requests go to ${component} for now`);
        break;
      case 'fallback.served':
        this.#detail('↳', 'cyan', `${component} is down (${event.servedBy} answers, marked as degraded)`);
        break;
      case 'loop.detected':
        this.#detail('!', 'magenta', `loop guard: ${event.action} (${event.kind.replaceAll('_', ' ')})`);
        break;
      case 'run.finished':
        if (event.status === 'stopped') this.say('■', 'red', `Stopped as "${event.reason}". ${event.message}`);
    }
  };

  #stepFinished({ component, status, value }: Finished): void {
    if (status !== 'ok') return;
    if (component === 'plan') this.say('✓', 'green', `Subtasks planned: ${(value as string[]).length}`);
    if (component === 'report') this.say('✓', 'green', 'Report written');
    if (!isSection(value)) return;
    if (value.status === 'skipped') this.#detail('–', 'yellow', 'skipped, and marked in the report');
    else this.#detail('✓', 'green', this.#source ? `drafted from ${this.#source}` : 'drafted');
    this.#source = undefined;
  }

  #toolFinished({ component, status, errors }: Finished): void {
    const { query, path, text } = this.#input;
    if (status === 'ok' && component === 'read_file') this.#source = path;
    if (status === 'ok' && component === 'send_notification') this.say('✓', 'green', `Notified: ${text}`);
    if (status !== 'failed' || ++this.#failures > FAILURES_SHOWN) return;
    const call = typeof query === 'string' ? `${component} "${query}"` : component;
    this.#detail('✗', 'red', `${call}: ${errors?.[0]?.message}`);
  }

  #detail(mark: string, style: Style, text: string): void {
    this.#print({ mark, style, text, detail: true });
  }

  #print(line: Entry): void {
    entry(performance.now() - this.#startedAt, line);
  }
}
