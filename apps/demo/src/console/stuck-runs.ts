import type { Keel, RunResult } from 'evenkeel';
import { z } from 'zod';
import { guard } from '../agent/guarded.ts';
import { type Job, research } from '../agent/research.ts';
import type { Tools } from '../agent/tools.ts';
import { type Faults, SIMULATED_KEY } from '../services/services.ts';

const REVOKED_KEY = 'revoked-key';
const CALLS = 12;
const CONFIRM_MS = 2_000;

interface Shift {
  id: string;
  keel: Keel;
  job: Job;
  tools: Tools;
  isFirst: boolean;
}

export interface StuckRun {
  /** What a person must do about it. */
  needs: string;
  start(shift: Shift): Promise<RunResult<unknown>>;
}

/** The model refuses one key, and the inbox never confirms its first message. */
export function stuckFaults(): Faults {
  let messages = 0;
  return {
    model: ({ apiKey }) => (apiKey === REVOKED_KEY ? { status: 401 } : undefined),
    notifications: () => (++messages === 1 ? 'lost' : undefined),
  };
}

function researchWith({ id, keel, job, tools }: Shift, budget?: { calls: number }): Promise<RunResult<unknown>> {
  const guarded = guard(keel, job, tools);
  return keel.run({ id, goal: job.question, budget }, (run) => research(job, { ...guarded, step: run.step }));
}

/** By id. Each stops by itself, and finishes once a person has seen to it. */
export const STUCK_RUNS: Record<string, StuckRun> = {
  'tell-the-harbour': {
    needs: 'A message was never confirmed. Say whether it went out.',
    start({ id, keel, tools }) {
      const send = keel.tool('send_notification', tools.sendNotification, { effect: 'write', timeoutMs: CONFIRM_MS });
      return keel.run({ id, goal: 'Tell the harbour office' }, () => send({ text: 'Please order an oil heater.' }));
    },
  },
  'publish-report': {
    needs: 'It waits for an approval. Answer it.',
    start({ id, keel, tools }) {
      const send = keel.tool('send_notification', tools.sendNotification, { effect: 'write' });
      return keel.run({ id, goal: 'Publish the report' }, async (run) =>
        (await run.waitFor('editor', { schema: z.boolean() })) ? send({ text: 'The report is public.' }) : 'declined',
      );
    },
  },
  'small-budget': {
    needs: `It has spent its ${CALLS} calls. Give it 100 more.`,
    start: (shift) => researchWith(shift, { calls: CALLS }),
  },
  'revoked-key': {
    needs: "The model's key was refused. Retry it: the worker has a new one.",
    start: (shift) =>
      researchWith({ ...shift, job: { ...shift.job, apiKey: shift.isFirst ? REVOKED_KEY : SIMULATED_KEY } }),
  },
};
