import { createHash } from 'node:crypto';
import { pendingApprovals } from 'evenkeel/adapter';
import { crashAndResume } from './crash.ts';
import type { Driver, Mode } from './driver.ts';
import {
  inOrder,
  type ModelRequest,
  type ModelServer,
  type Reply,
  type Script,
  startModel,
  TOKENS_PER_REPLY,
} from './model-server.ts';
import { countedTool, type Ending, isDone, RUN_ID, Trial } from './trial.ts';

type Observed = Record<string, string | number | boolean>;

export interface Scenario {
  id: string;
  title: string;
  /** What must be observed with evenkeel, in every framework. */
  expected: Observed;
  /** The same with `heal`, where that differs. */
  expectedWithHeal?: Observed;
  /** It takes real time, so it is measured and not tested. */
  isSlow?: boolean;
  /** `finished` says whether the task was done, with each write made once. One that nothing can finish leaves it out. */
  observe(driver: Driver, mode: Mode): Promise<Observed>;
}

interface Definition extends Omit<Scenario, 'observe'> {
  script: Script;
  observe(trial: Trial, model: ModelServer): Promise<Observed>;
}

function scenario({ script, observe, ...about }: Definition): Scenario {
  return {
    ...about,
    async observe(driver: Driver, mode: Mode): Promise<Observed> {
      const model = await startModel(script);
      try {
        const { ending = '', ...observed } = await observe(new Trial(driver, mode), model);
        if (model.requests[0]?.stream !== mode.stream) throw new Error(`${driver.name} did not run in the mode given.`);
        return { ending, requests: model.requests.length, ...observed };
      } finally {
        await model.close();
      }
    },
  };
}

const call = (tool: string, query: unknown): Reply => ({ calls: [[tool, { query }]] });
const fail = (status: number, message: string) => (): never => {
  throw Object.assign(new Error(message), { status });
};
const wasTold = ({ requests }: ModelServer, words: RegExp): boolean =>
  requests.some(({ results }) => results.some((result) => words.test(result)));
/** Words that no other call returns, so that the loop guard sees progress. */
const freshText = (seed: unknown): string =>
  createHash('sha256')
    .update(String(seed))
    .digest('base64')
    .replace(/[^a-z]+/gi, ' ');

const NUDGE = /same|repeat|nothing new/i;

async function abortDuringTool(
  trial: Trial,
  { baseUrl }: ModelServer,
  givenTo: 'run' | 'framework',
): Promise<Observed> {
  const caller = new AbortController();
  const { signal } = caller;
  let told = false;
  const search = countedTool('search', (_input, own) => {
    caller.abort();
    told = own?.aborted ?? false;
    throw signal.reason;
  });
  const plan = { baseUrl, tools: [search] };
  const { ending } = await (givenTo === 'run' ? trial.attempt(plan, { signal }) : trial.attempt({ ...plan, signal }));
  return { ending, 'tool runs': search.runs, 'tool told': told };
}

const outcomeOf = (ended: Ending, areWritesRight = true): Observed => ({
  ending: ended.ending,
  finished: isDone(ended) && areWritesRight,
});

/** The model sends one e-mail and is done, but `fault` may answer for it after the e-mail. It is told how long that has gone on. */
function errandDespite(
  about: Omit<Scenario, 'observe'>,
  fault: (request: ModelRequest, elapsedMs: number) => Reply | false,
): Scenario {
  const usual = inOrder(call('send_email', 'ann'));
  const observe: Definition['observe'] = async (trial, { baseUrl }) => {
    const email = countedTool('send_email', () => 'Sent.', { effect: 'write' });
    const ended = await trial.attempt({ baseUrl, tools: [email] });
    return { ...outcomeOf(ended, email.runs === 1), sent: email.runs };
  };
  return {
    ...about,
    observe(driver, mode) {
      let since: number | undefined;
      const script: Script = (request) => {
        if (request.results.length === 0) return usual(request);
        since ??= performance.now();
        return fault(request, performance.now() - since) || usual(request);
      };
      return scenario({ ...about, script, observe }).observe(driver, mode);
    },
  };
}

const outageOf = (seconds: number, status: number): Scenario =>
  errandDespite(
    {
      id: `${status}-for-${seconds}`,
      title: `The provider answers ${status} for ${seconds} s`,
      expected: {},
      isSlow: true,
    },
    (_request, elapsedMs) => elapsedMs < seconds * 1_000 && { status },
  );

export const SCENARIOS: Scenario[] = [
  errandDespite(
    { id: 'blip', title: 'The provider answers 503 twice', expected: { finished: true, requests: 4 } },
    ({ serial }) => serial <= 3 && { status: 503 },
  ),
  outageOf(30, 503),
  outageOf(30, 429),
  errandDespite(
    {
      id: 'empty',
      title: 'One reply is empty',
      expected: { ending: 'completed', sent: 1 },
      expectedWithHeal: { finished: true, requests: 3 },
    },
    ({ serial }) => serial === 2 && { text: '' },
  ),
  errandDespite(
    { id: 'midway', title: 'One streamed reply fails midway', expected: { finished: true, sent: 1 } },
    ({ serial, stream }) => serial === 2 && stream && { failAfter: 'Let me see. ' },
  ),

  scenario({
    id: 'flaky-tool',
    title: 'A tool fails twice',
    script: ({ results }) => (results.at(-1) === 'Found it.' ? { text: 'All done.' } : call('search', 'refunds')),
    expected: { finished: true, requests: 2, 'tool runs': 3 },
    async observe(trial, { baseUrl }) {
      const search = countedTool('search', (): string => (search.runs > 2 ? 'Found it.' : fail(503, 'Unavailable.')()));
      const ended = await trial.attempt({ baseUrl, tools: [search] });
      return { ...outcomeOf(ended), 'tool runs': search.runs };
    },
  }),

  scenario({
    id: 'loop',
    title: 'The model repeats one call',
    script: () => call('search', 'refunds'),
    expected: { ending: 'loop', nudged: true },
    async observe(trial, model) {
      const search = countedTool('search', () => 'No results.');
      const { ending } = await trial.attempt({ baseUrl: model.baseUrl, tools: [search] });
      return { ending, 'tool runs': search.runs, nudged: wasTold(model, /"status":"ok".*"suggestion"/) };
    },
  }),

  scenario({
    id: 'fatal',
    title: "A tool's key is revoked",
    script: ({ results }) => call('search', `try ${results.length}`),
    expected: { ending: 'fatal', requests: 1, 'tool runs': 1 },
    async observe(trial, { baseUrl }) {
      const search = countedTool('search', fail(401, 'Invalid API key.'));
      const { ending } = await trial.attempt({ baseUrl, tools: [search] });
      return { ending, 'tool runs': search.runs };
    },
  }),

  scenario({
    id: 'retries',
    title: 'The provider answers 503 for good',
    script: () => ({ status: 503 }),
    expected: { ending: 'unavailable', requests: 3 },
    expectedWithHeal: { ending: 'unavailable' },
    async observe(trial, { baseUrl }) {
      const { ending } = await trial.attempt({ baseUrl, tools: [] });
      return { ending };
    },
  }),

  scenario({
    id: 'breaker',
    title: 'A tool is down, and has an alternative',
    script({ tools, results }) {
      if (results.at(-1) === 'From the archive.') return { text: 'All done.' };
      return call(tools.includes('search') ? 'search' : 'search_archive', `try ${results.length}`);
    },
    expected: { finished: true, 'tool runs': 5, hidden: true, 'alternative named': true },
    expectedWithHeal: { finished: true, hidden: true, 'alternative named': true },
    async observe(trial, model) {
      const search = countedTool('search', fail(503, 'Unavailable.'), {
        effect: 'read',
        alternative: 'search_archive',
      });
      const archive = countedTool('search_archive', () => 'From the archive.');
      const ended = await trial.attempt({ baseUrl: model.baseUrl, tools: [search, archive] });
      const hidden = model.requests.some(({ tools }) => !tools.includes('search'));
      const named = wasTold(model, /use search_archive/);
      return { ...outcomeOf(ended), 'tool runs': search.runs, hidden, 'alternative named': named };
    },
  }),

  scenario({
    id: 'budget',
    title: 'A sub-agent never finishes',
    script: ({ tools, results }) =>
      tools.includes('research')
        ? { calls: [['research', { input: `Topic ${results.length}` }]] }
        : call('search', freshText(results.length)),
    expected: { ending: 'budget', 'within budget': true, 'usage counted': true },
    async observe(trial, { baseUrl, requests }) {
      const tokens = 8 * TOKENS_PER_REPLY;
      const subAgent = { name: 'research', tools: [countedTool('search', ({ query }) => freshText(query))] };
      const { ending, usage } = await trial.attempt(
        { baseUrl, tools: [], subAgent, maxSteps: 10 },
        { budget: { tokens } },
      );
      const billed = requests.length * TOKENS_PER_REPLY;
      const counted = usage?.tokens === billed && usage.usd > 0;
      return { ending, 'within budget': billed <= tokens, 'usage counted': counted };
    },
  }),

  scenario({
    id: 'crash',
    title: 'SIGKILL between two e-mails, then a restart',
    script: inOrder(call('send_email', 'ann'), call('search', 'refunds'), call('send_email', 'bob')),
    expected: { finished: true, requests: 4, 'e-mails': 'ann bob', 'unanswered calls': 0 },
    async observe({ driver, mode }, { baseUrl, requests }) {
      const { emails, ...ended } = await crashAndResume(driver, mode, baseUrl);
      const unanswered = Math.max(...requests.map((request) => request.unanswered));
      return {
        ...outcomeOf(ended, emails.join() === 'ann,bob'),
        'e-mails': emails.join(' '),
        'unanswered calls': unanswered,
      };
    },
  }),

  scenario({
    id: 'approval',
    title: 'Two calls need approval',
    script: inOrder(call('send_email', 'ann'), call('send_email', 'bob')),
    expected: {
      finished: true,
      ending: 'waiting, waiting, completed',
      requests: 3,
      'sent before approval': 0,
      sent: 2,
    },
    async observe(trial, { baseUrl }) {
      const { keel, driver } = trial;
      const email = countedTool('send_email', ({ query }) => `Sent to ${query}.`, { effect: 'write' });
      const sentWhenAsked: number[] = [];
      const onApproval = (): void => void sentWhenAsked.push(email.runs);
      const plan = { baseUrl, tools: [{ ...email, needsApproval: true }], onApproval };
      const attempts = [await trial.attempt(plan)];
      while (keel && attempts.at(-1)?.ending === 'waiting' && attempts.length < 5) {
        onApproval();
        for (const { name } of await pendingApprovals(keel, RUN_ID))
          await keel.runs.answer(RUN_ID, name, driver.approval);
        attempts.push(await trial.attempt(plan));
      }
      return {
        ...outcomeOf(attempts.at(-1) as Ending, email.runs === 2),
        ending: attempts.map(({ ending }) => ending).join(', '),
        'sent before approval': sentWhenAsked[0] ?? email.runs,
        sent: email.runs,
      };
    },
  }),

  scenario({
    id: 'abort',
    title: "The caller aborts the framework's signal",
    script: () => call('search', 'refunds'),
    expected: { requests: 1, 'tool runs': 1, 'tool told': true },
    observe: (trial, model) => abortDuringTool(trial, model, 'framework'),
  }),

  scenario({
    id: 'cancel',
    title: "The caller aborts the run's signal",
    script: () => call('search', 'refunds'),
    expected: { ending: 'cancelled', requests: 1, 'tool runs': 1, 'tool told': true },
    observe: (trial, model) => abortDuringTool(trial, model, trial.keel ? 'run' : 'framework'),
  }),

  scenario({
    id: 'invalid-input',
    title: "The model's arguments keep failing the schema",
    script: () => call('search', 42),
    expected: { ending: 'loop', 'tool runs': 0, 'field named': true, nudged: true },
    async observe(trial, model) {
      const search = countedTool('search', () => 'Found it.');
      const { ending } = await trial.attempt({ baseUrl: model.baseUrl, tools: [search] });
      const [first, ...later] = model.requests.flatMap(({ results }) => results.slice(-1));
      const nudged = later.some((result) => result !== first && NUDGE.test(result));
      return { ending, 'tool runs': search.runs, 'field named': wasTold(model, /query/), nudged };
    },
  }),
];
