import { type Call, is, type Layer } from '@evenkeel/core';
import { activeOf } from '../calls/layer-call.ts';
import { withGrace } from '../run/grace.ts';

const WRITE_ONLY = ['once', 'reconcile', 'settleMs', 'onDoubt'];

/** Saves what an attempt may cost, and a write's intent, before it runs. A crash then refills and repeats nothing. */
export const intentLayer: Layer = {
  name: 'write intent',
  options: {
    tool: {
      effect: is.required(is.oneOf('read', 'idempotent', 'write')),
      once: is.oneOf(true, false, 'thread'),
      reconcile: is.fn,
      settleMs: is.nonNegative,
      undo: is.fn,
    },
  },
  bind({ name, options }) {
    const misplaced = options.effect === 'read' && WRITE_ONLY.find((option) => options[option]);
    if (misplaced)
      throw new TypeError(
        `tool ${JSON.stringify(name)}: ${misplaced} is for a tool whose effect is "write" or "idempotent"`,
      );

    return (call, next) => {
      const { agent, session, sender, run } = activeOf(call);
      // A parked run lets the attempts under way finish, and begins no more.
      const send = (given: Call): Promise<unknown> =>
        agent.stop ? Promise.reject(agent.stop) : run.inFlight.serving(next(given), call.id);
      if (call.attempt > 1 && !agent.stop) agent.countRetry();
      if (!sender) return session.save(false).then(() => send(call));
      return sender.withIntent(name, () => send(call.with({ signal: withGrace(call.signal, agent) })));
    };
  },
};
