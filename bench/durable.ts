import { Annotation, DeltaChannel, END, START, StateGraph } from '@langchain/langgraph';
import { SqliteSaver } from '@langchain/langgraph-checkpoint-sqlite';
import { createKeel, type Keel, sqliteStore } from 'evenkeel';
import { elapsedMs, interleaved, median, report, rounded, twoKb, withDatabase } from './measure.ts';

const STEPS = 2_000;
const ROUNDS = 5;

type Durability = 'full' | 'process';
interface Sample {
  ms: number;
  mb?: number;
  resumeMs?: number;
}

/** Runs `body` until it parks, and then times a resume that replays all of it from a new connection. */
function onEvenkeel(durability: Durability, makeBody: (keel: Keel) => () => Promise<void>): Promise<Sample> {
  return withDatabase(async (path, diskMb) => {
    let mb = 0;
    const once = async (): Promise<number> => {
      const store = sqliteStore(path, { durability });
      const keel = createKeel({ store, budget: { calls: Infinity } });
      const body = makeBody(keel);
      const ms = await elapsedMs(async () => {
        const { steps } = await keel.run({ id: 'bench' }, (run) => body().then(() => run.waitFor('never')));
        if (steps.length === 0) throw new Error('Nothing was saved.');
      });
      mb ||= diskMb();
      await store.close();
      return ms;
    };
    return { ms: await once(), mb, resumeMs: await once() };
  });
}

const everyStep = (keel: Keel) => async (): Promise<void> => {
  const run = keel.current();
  for (let n = 0; n < STEPS; n++) await run?.step('step', twoKb);
};

async function onEvenkeelInMemory(): Promise<Sample> {
  const keel = createKeel();
  const ms = await elapsedMs(async () => {
    if ((await keel.run({}, everyStep(keel))).steps.length !== STEPS) throw new Error('Not every step ran.');
  });
  return { ms };
}

/** Each model call takes the whole conversation so far. */
const conversation = (turns: number): Promise<Sample> =>
  onEvenkeel('full', (keel) => {
    const usage = { prompt_tokens: 1, completion_tokens: 1 };
    const chat = keel.model('chat', (_request: { messages: object[] }) => ({ usage, content: twoKb() }));
    return async () => {
      const messages: object[] = [];
      for (let turn = 0; turn < turns; turn++) {
        messages.push({ role: 'user', content: `Turn ${turn}` });
        messages.push({ role: 'assistant', content: (await chat({ messages })).content });
      }
    };
  });

/** Times the same steps as a graph that appends to one list. */
function graphMs(channel: 'delta' | 'default', checkpointer?: SqliteSaver): Promise<number> {
  const items =
    channel === 'delta'
      ? new DeltaChannel<string[], string[]>((state, writes) => state.concat(...writes))
      : Annotation<string[]>({ reducer: (state, more) => state.concat(more), default: () => [] });
  const graph = new StateGraph(Annotation.Root({ items }))
    .addNode('step', () => ({ items: [twoKb()] }))
    .addEdge(START, 'step')
    .addConditionalEdges('step', (state) => (state.items.length < STEPS ? 'step' : END))
    .compile({ checkpointer });
  // `sync` saves a step before the next begins, as evenkeel does.
  const saving = checkpointer && ({ configurable: { thread_id: 'bench' }, durability: 'sync' } as const);
  return elapsedMs(() => graph.invoke({ items: [] }, { recursionLimit: STEPS + 1, ...saving }));
}

function onLangGraph(durability: Durability, channel: 'delta' | 'default'): Promise<Sample> {
  return withDatabase(async (path, diskMb) => {
    const checkpointer = SqliteSaver.fromConnString(path);
    checkpointer.db.pragma('journal_mode = WAL');
    checkpointer.db.pragma(`synchronous = ${durability === 'full' ? 'FULL' : 'NORMAL'}`);
    const sample = { ms: await graphMs(channel, checkpointer), mb: diskMb() };
    checkpointer.db.close();
    return sample;
  });
}

const middle = (samples: Sample[], figure: keyof Sample): number =>
  median(samples.map((sample) => sample[figure] ?? Number.NaN));

/** `unsaved` is the same work with no database, so the difference is what saving costs. */
function rowOf(samples: Sample[], unsaved?: Sample[]): object {
  const [ms, mb, resumeMs] = [middle(samples, 'ms'), middle(samples, 'mb'), middle(samples, 'resumeMs')];
  return {
    ms: rounded(ms),
    ...(unsaved && { 'ms added by saving': rounded(ms - middle(unsaved, 'ms')) }),
    ...(mb && { MB: rounded(mb) }),
    ...(resumeMs && { 'resume ms': rounded(resumeMs), 'resume / first': rounded(resumeMs / ms) }),
  };
}

export async function durable(): Promise<void> {
  const took = await interleaved(ROUNDS, {
    ourFull: () => onEvenkeel('full', everyStep),
    theirFull: () => onLangGraph('full', 'delta'),
    ourNormal: () => onEvenkeel('process', everyStep),
    theirNormal: () => onLangGraph('process', 'delta'),
    ourUnsaved: onEvenkeelInMemory,
    theirUnsaved: async (): Promise<Sample> => ({ ms: await graphMs('delta') }),
  });
  report(`${STEPS} steps of 2 KB (median of ${ROUNDS})`, {
    'evenkeel, SQLite, FULL': rowOf(took.ourFull, took.ourUnsaved),
    'LangGraph, SQLite, FULL': rowOf(took.theirFull, took.theirUnsaved),
    'evenkeel, SQLite, NORMAL': rowOf(took.ourNormal, took.ourUnsaved),
    'LangGraph, SQLite, NORMAL': rowOf(took.theirNormal, took.theirUnsaved),
    'evenkeel, memory store': rowOf(took.ourUnsaved),
    'LangGraph, no saver': rowOf(took.theirUnsaved),
    // It writes about 4 GB, so it runs once, at its default setting.
    'LangGraph, SQLite, NORMAL, default channel (one run)': rowOf([await onLangGraph('process', 'default')]),
  });
}

export async function growth(): Promise<void> {
  const { short, long } = await interleaved(ROUNDS, {
    short: () => conversation(200),
    long: () => conversation(2_000),
  });
  report(`A conversation in which each call takes all of it and returns 2 KB (median of ${ROUNDS})`, {
    '200 turns': rowOf(short),
    '2,000 turns': { ...rowOf(long), '× 200 turns': rounded(middle(long, 'ms') / middle(short, 'ms')) },
  });
}
