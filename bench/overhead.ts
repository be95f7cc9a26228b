import {
  ConsecutiveBreaker,
  circuitBreaker,
  retry as cockatielRetry,
  handleAll,
  TimeoutStrategy,
  timeout,
  wrap,
} from 'cockatiel';
import { createBreaker, createKeel, type Keel, retry } from 'evenkeel';
import Opossum from 'opossum';
import { elapsedMs, interleaved, median, report, rounded } from './measure.ts';
import { WORKLOADS, type Workload } from './workloads.ts';

const CALLS = 20_000;
const LARGER_CALLS = 1_500;
/** A run of the default size, so that the cost of opening and closing it is shared as it would be. */
const CALLS_PER_RUN = 500;
const ROUNDS = 15;
const TIMEOUT_MS = 10_000;

const work = async (n: number): Promise<{ n: number }> => ({ n });

function cockatielWrap(abortOnReturn: boolean): (n: number) => Promise<unknown> {
  const policy = wrap(
    cockatielRetry(handleAll, { maxAttempts: 2 }),
    circuitBreaker(handleAll, { halfOpenAfter: 60_000, breaker: new ConsecutiveBreaker(5) }),
    timeout(TIMEOUT_MS, { strategy: TimeoutStrategy.Aggressive, abortOnReturn }),
  );
  return (n) => policy.execute(() => work(n));
}

async function repeat(count: number, call: (n: number) => Promise<unknown>): Promise<void> {
  for (let n = 0; n < count; n++) await call(n);
}

const microsPerCall = (call: (n: number) => Promise<unknown>) => async (): Promise<number> =>
  ((await elapsedMs(() => repeat(CALLS, call))) * 1000) / CALLS;

/** Times `count` guarded calls, in runs of the default size. */
function microsPerGuardedCall(keel: Keel, workload: Workload, count: number): () => Promise<number> {
  const call = workload(keel, CALLS_PER_RUN);
  const wholeRun = async (): Promise<void> => {
    const result = await keel.run({}, () => repeat(CALLS_PER_RUN, call));
    if (result.status !== 'completed') throw new Error(result.message);
  };
  return async () => ((await elapsedMs(() => repeat(count / CALLS_PER_RUN, wholeRun))) * 1000) / count;
}

const smallRead: Workload = (keel) => {
  const tool = keel.tool('work', ({ n }: { n: number }) => work(n), { effect: 'read' });
  return (n) => tool({ n });
};

export async function overhead(): Promise<void> {
  const breaker = createBreaker();
  const opossum = new Opossum(work, { timeout: TIMEOUT_MS });

  const samples = await interleaved(ROUNDS, {
    'cockatiel wrap(retry, breaker, timeout)': microsPerCall(cockatielWrap(true)),
    'the same, abortOnReturn: false': microsPerCall(cockatielWrap(false)),
    'opossum (breaker and timeout only)': microsPerCall((n) => opossum.fire(n)),
    'evenkeel retry, breaker and timeout': microsPerCall((n) =>
      retry(() => breaker.execute(() => work(n)), { timeoutMs: TIMEOUT_MS }),
    ),
    'evenkeel whole tool call, memory store': microsPerGuardedCall(createKeel(), smallRead, CALLS),
    'the same with heal: true': microsPerGuardedCall(createKeel({ heal: true }), smallRead, CALLS),
  });
  opossum.shutdown();

  const base = median(samples['cockatiel wrap(retry, breaker, timeout)']);
  const rows = Object.entries(samples).map(([name, micros]) => [
    name,
    { 'µs a call': rounded(median(micros)), '× cockatiel': rounded(median(micros) / base) },
  ]);
  report(`One call that succeeds at once (median of ${ROUNDS} rounds of ${CALLS})`, Object.fromEntries(rows));
}

export async function calls(): Promise<void> {
  const rows: Record<string, object> = {};
  for (const [name, workload] of Object.entries(WORKLOADS)) {
    const { plain, healing } = await interleaved(ROUNDS, {
      plain: microsPerGuardedCall(createKeel(), workload, LARGER_CALLS),
      healing: microsPerGuardedCall(createKeel({ heal: true }), workload, LARGER_CALLS),
    });
    rows[name] = { 'µs a call': rounded(median(plain)), 'with heal: true': rounded(median(healing)) };
  }
  report(`Whole guarded calls of a usual size, memory store (median of ${ROUNDS} rounds of ${LARGER_CALLS})`, rows);
}
