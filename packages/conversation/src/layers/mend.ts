import { AgentError, type Call, isStream, type KeelKey, type Layer, type Site, type StateKey } from '@evenkeel/core';
import { readReply } from '../formats.ts';
import { fullWindow } from '../reply/full-window.ts';
import { type Fault, judgeReply, outputLimitOf, REPETITION, UNREADABLE } from '../reply/judge-reply.ts';
import { readAhead } from '../reply/read-ahead.ts';
import { asFinal, isFinal, type StreamWatch } from '../reply/stream-watch.ts';
import { locate } from '../request/conversation.ts';
import { exchangeOf, tell } from './exchange.ts';
import { RequestSender } from './request-sender.ts';
import { HEAL_OPTIONS, mendingAt } from './settings.ts';
import type { Summarizer } from './summary.ts';

const MOST_REASKS = 2;
/** After so many broken streams for one request, its reader's next restart goes to the fallback. */
const BREAKS_BEFORE_FALLBACK = 2;

/** The names of the keel's tools that change nothing. */
const READS: KeelKey<Set<string>> = { per: 'keel', create: () => new Set() };

/** An agent's latest live stream from one model. */
interface Live {
  watch: StreamWatch | undefined;
  length: number | undefined;
  breaks: number;
}

/** A reply that was no good. `value` is absent if it was cut short. */
interface Rejected {
  fault: Fault;
  value?: unknown;
}

/** Sends a request that the provider can accept, and asks again after a bad reply. `charge` pays for a summary. */
export const mendLayer = (charge: Summarizer['charge']): Layer => ({
  name: 'mend the request',
  options: HEAL_OPTIONS,
  bind(site) {
    const { name, keel, options } = site;
    const reads = keel.state(READS);
    if (site.kind === 'tool' && options === site.called) reads[options.effect === 'read' ? 'add' : 'delete'](name);
    const heal = mendingAt(site);
    if (!heal) return undefined;
    const memory: StateKey<{ sender: RequestSender; live?: Live }> = {
      per: 'agent',
      create: (agent) => ({ sender: new RequestSender(site, agent, heal, reads, charge) }),
    };

    return async (call, next) => {
      const own = call.state(memory);
      const exchange = exchangeOf(call);
      const request = exchange.view.open(call.input);
      const length = locate(request)?.list.length;
      const broken = own.live?.length === length && own.live?.watch?.error ? own.live : undefined;
      const breaks = broken ? broken.breaks + 1 : 0;
      own.live = undefined;
      if (breaks >= BREAKS_BEFORE_FALLBACK && !site.isLast && !broken?.watch?.hasActed) throw broken?.watch?.error;

      let fault = broken?.watch?.fault === 'repetition' ? REPETITION : undefined;
      let rejected: Rejected | undefined;
      for (let reasks = 0; ; reasks++) {
        exchange.isPatient = fault === REPETITION && reasks + breaks >= MOST_REASKS;
        exchange.watch = undefined;
        try {
          let value = await own.sender.send(call, next, request, fault);
          const { watch } = exchangeOf(call);
          if (isStream(value) && !watch?.isEnded) {
            own.live = { watch, length, breaks };
            return value;
          }
          const reply = (): unknown => (watch?.isEnded ? watch.reply : value);
          const judged = reply();
          fault = judgeReply(judged, request);
          // A reader has its text, and must not get another.
          if (watch?.isSeen) return fault ? giveUp(call, site, { fault, value }, true) : value;
          if (!fault && readReply(judged)?.finish !== 'length') return value;
          // Read to its end, a stream is charged what it cost.
          if (isStream(value))
            value = await readAhead(value, { isEnough: () => false, rejects: () => true, clock: keel.clock });
          const mayMakeRoom = fault !== REPETITION && reasks < MOST_REASKS && !call.report.final;
          const full = mayMakeRoom ? fullWindow(reply(), outputLimitOf(request)) : undefined;
          if (full && own.sender.makeRoom(call, request, full)) {
            const message = `The reply reached the end of the context window, at ${full.input + full.output} tokens.`;
            tell(call, name, { type: 'conversation.bad_reply', fault: 'full_window', action: 'asked_again', message });
            // The model did nothing wrong, so it gets no note.
            fault = undefined;
            continue;
          }
          if (!fault) return value;
          rejected = { fault, value };
        } catch (error) {
          const { watch } = exchangeOf(call);
          if (isFinal(error)) throw error;
          const isRepetition = watch?.fault === 'repetition';
          // Some providers refuse a note after a tool's result.
          if (rejected && (error as AgentError).reason === 'invalid_input') return giveUp(call, site, rejected);
          const { reason, status } = error as AgentError;
          const isUnreadable = reason === 'invalid_output' && status !== undefined && reasks < MOST_REASKS;
          if (!isRepetition && !isUnreadable) throw error;
          fault = isRepetition ? REPETITION : UNREADABLE;
          rejected = { fault };
        }
        if (reasks === MOST_REASKS) return giveUp(call, site, rejected);
        tell(call, name, {
          type: 'conversation.bad_reply',
          fault: fault.fault,
          action: 'asked_again',
          message: fault.message,
        });
      }
    };
  },
});

/** A reply that stays bad goes to the fallback. If none serves, its caller gets it, as it would with no guard. */
function giveUp(
  call: Call,
  { name, isLast, options, called }: Site,
  { fault: { fault, message }, value }: Rejected,
  endsCall = false,
): unknown {
  const handOn = (): unknown => {
    tell(call, name, { type: 'conversation.bad_reply', fault, action: 'handed_on', message });
    return value;
  };
  // A tool must not run with half of its arguments.
  const mayHandOn = value !== undefined && fault !== 'cut_call';
  if (mayHandOn && (endsCall || (isLast && options === called))) return handOn();
  tell(call, name, { type: 'conversation.bad_reply', fault, action: 'failed', message });
  if (endsCall) throw asFinal(new AgentError(message, { reason: 'invalid_output' }));
  const error = new AgentError(`${message} Asking again did not help.`, { reason: 'invalid_output' });
  throw mayHandOn ? Object.defineProperty(error, 'lastResort', { value: handOn }) : error;
}
