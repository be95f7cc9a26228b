// Reads a thread's checkpoints. Their ids sort by time, which is how LangGraph finds the latest.
import { ensureConfig, type RunnableConfig } from '@langchain/core/runnables';
import { type BaseCheckpointSaver, emptyCheckpoint, type Interrupt, type StateSnapshot } from '@langchain/langgraph';

export interface Graph {
  getState(config: RunnableConfig): Promise<StateSnapshot>;
  updateState(config: RunnableConfig, values: undefined): Promise<RunnableConfig>;
  checkpointer?: BaseCheckpointSaver | boolean;
}

/** Where a task is. Both are missing outside a graph. */
export interface TaskPlace {
  /** The name and id of each task around it, and its own, as in `team:1f0a…|tools:9c2e…`. */
  tasks?: string;
  /** By namespace, outermost first, the checkpoint that each of those began from. The root's namespace is empty. */
  checkpoints?: Record<string, string>;
}

/** An interrupt that has no answer yet, and the task that raised it. */
export interface Question extends Pick<StateSnapshot['tasks'][number], 'name' | 'path' | 'error'> {
  id: string;
  value: unknown;
}

/** How far a thread had come at one moment. */
export interface Standing {
  /** LangGraph has saved the end of the task at `place`, or of one around it, and so will not run it again. */
  isFinished(place: TaskPlace): Promise<boolean>;
  /** The step that `place` is in was under way, and the task at `now` comes after it. Ask `isFinished` of `place` first. */
  hasPassed(place: TaskPlace, now: TaskPlace): boolean;
}

type Tuple = Awaited<ReturnType<BaseCheckpointSaver['getTuple']>>;
type Writes = [taskId: string, channel: string, value: unknown][];

/** A task that has written this has failed for good, and its node's `errorHandler` runs in its place. */
const HANDLED = '__error_source_node__';
/** How the names of the handlers' nodes begin. */
const HANDLER_NODES = ['__error_handler__', '__default_error_handler__'];
/** What a task that has no result may write. */
const NOT_OUTPUT = ['__error__', HANDLED, '__interrupt__', '__resume__'];

export const idOf = ({ config }: StateSnapshot): string => config.configurable?.checkpoint_id;

/** LangGraph numbers a thread's first checkpoint -1, so one that does not exist stands at -2. */
export const stepOf = ({ metadata }: StateSnapshot): number => metadata?.step ?? -2;

export const rootCheckpointOf = ({ checkpoints }: TaskPlace): string => checkpoints?.[''] ?? '';

export const isWithin = ({ tasks = '' }: TaskPlace, taskId: string): boolean => tasks.includes(taskId);

const outputOf = (tuple: Tuple): Writes =>
  tuple?.pendingWrites?.filter(([, channel]) => !NOT_OUTPUT.includes(channel)) ?? [];

const writesTo = (channel: string, tuple: Tuple): Writes =>
  tuple?.pendingWrites?.filter(([, written]) => written === channel) ?? [];

const interruptsIn = (written: unknown): Interrupt[] => [written].flat() as Interrupt[];

export function currentTask(): TaskPlace {
  const { checkpoint_ns: tasks, checkpoint_map: checkpoints } = ensureConfig().configurable ?? {};
  return { tasks, checkpoints };
}

/** One thread of a graph. A method that is given no checkpoint's id means the latest. */
export class Thread {
  readonly id: string;
  /** The caller's own config, and the checkpoint that it goes back to, if any. */
  readonly given: RunnableConfig;
  readonly givenId: string | undefined;
  readonly #graph: Graph;
  readonly #saver: BaseCheckpointSaver | undefined;

  constructor(graph: Graph, config: RunnableConfig) {
    this.#graph = graph;
    this.id = config.configurable?.thread_id;
    this.given = config;
    this.givenId = config.configurable?.checkpoint_map?.[''] ?? config.configurable?.checkpoint_id;
    // LangGraph's server supplies one with each request.
    const saver = config.configurable?.__pregel_checkpointer ?? graph.checkpointer;
    this.#saver = typeof saver === 'object' ? saver : undefined;
  }

  /** False for a wrapper that shows only a graph's state. */
  get showsTasks(): boolean {
    return this.#saver !== undefined;
  }

  configAt(id?: string): RunnableConfig {
    const { checkpoint_id: _id, checkpoint_ns: _ns, checkpoint_map: _map, ...rest } = this.given.configurable ?? {};
    return { ...this.given, configurable: id ? { ...rest, checkpoint_id: id } : rest };
  }

  state(id?: string): Promise<StateSnapshot> {
    return this.#graph.getState(this.configAt(id));
  }

  async has(id: string): Promise<boolean> {
    return (await this.state(id)).metadata !== undefined;
  }

  /** A new thread is given an empty checkpoint, so that there is one to go back to. */
  async latestId(): Promise<string> {
    const id: string | undefined = idOf(await this.state());
    return id ?? (await this.#graph.updateState(this.configAt(), undefined)).configurable?.checkpoint_id;
  }

  /** The line of checkpoints that leads to the latest, from the last one that is no newer than `id`. */
  async lineSince(id: string): Promise<StateSnapshot[]> {
    let state = await this.state();
    const line = [state];
    while (idOf(state) > id && state.parentConfig) {
      state = await this.state(state.parentConfig.configurable?.checkpoint_id);
      line.unshift(state);
    }
    return line;
  }

  standing(): Standing {
    const latest = new Map<string, Tuple>();
    const stepsOf = ({ checkpoints = {} }: TaskPlace): [string, string][] => Object.entries(checkpoints);
    return {
      isFinished: async (place) => {
        for (const [namespace, id] of stepsOf(place)) {
          if (!latest.has(namespace)) latest.set(namespace, await this.#tuple({ checkpoint_ns: namespace }));
          const tuple = latest.get(namespace);
          // A `task()` has a namespace, but saves its result with the graph around it.
          if (!tuple) continue;
          if (tuple.checkpoint.id !== id) return tuple.checkpoint.id > id;
          if (outputOf(tuple).some(([task]) => isWithin(place, task))) return true;
          // A handler runs in the namespace of the task that failed.
          const isInHandlerOf = (task: string): boolean =>
            HANDLER_NODES.some((node) => isWithin(place, `${task}|${node}`));
          if (writesTo(HANDLED, tuple).some(([task]) => isWithin(place, task) && !isInHandlerOf(task))) return true;
        }
        return false;
      },
      hasPassed: (place, now) =>
        stepsOf(place).some(
          ([namespace, id]) => latest.get(namespace)?.checkpoint.id === id && (now.checkpoints?.[namespace] ?? '') > id,
        ),
    };
  }

  /** A state alone does not tell: it keeps the interrupts of a task that went on to return nothing, and omits error handlers. */
  async questionsIn(state: StateSnapshot): Promise<Question[]> {
    const tuple = await this.#tuple({ checkpoint_id: idOf(state) });
    const settled = new Set([...outputOf(tuple), ...writesTo(HANDLED, tuple)].map(([task]) => task));
    const listed = new Set(state.tasks.flatMap(({ interrupts }) => interrupts.map(({ id }) => id)));
    const handlers = (writesTo(HANDLED, tuple).length > 0 ? writesTo('__interrupt__', tuple) : []).map(
      ([id, , raised]): StateSnapshot['tasks'][number] => ({
        id,
        name: 'errorHandler',
        error: writesTo('__error__', tuple).find(([task]) => task === id),
        interrupts: interruptsIn(raised).filter(({ id }) => !listed.has(id)),
      }),
    );
    return [...state.tasks, ...handlers]
      .filter(({ id, result }) => result === undefined && !settled.has(id))
      .flatMap(({ name, path, error, interrupts }) =>
        interrupts.map(({ id = '', value }) => ({ name, path, error, id, value })),
      );
  }

  /**
   * Whether a subgraph or a `task()` may have taken the answer to one of the `known` interrupts: it has failed, or has asked
   * something else. After a crash, the task around it does not show that yet.
   */
  async hasMovedWithin(state: StateSnapshot, known: Set<string>): Promise<boolean> {
    const outermost = new Set(state.tasks.map(({ id }) => id));
    for await (const tuple of this.#saver?.list(this.configAt()) ?? []) {
      if (tuple.checkpoint.id < idOf(state)) continue;
      const failed = writesTo('__error__', tuple).map(([task]) => task);
      const inner = writesTo('__interrupt__', tuple).filter(([task]) => !outermost.has(task));
      if (
        inner.some(
          ([task, , raised]) => failed.includes(task) || interruptsIn(raised).some(({ id = '' }) => !known.has(id)),
        )
      )
        return true;
    }
    return false;
  }

  async countWrites(id: string): Promise<number> {
    return (await this.#tuple({ checkpoint_id: id }))?.pendingWrites?.length ?? 0;
  }

  /** The ids of a checkpoint's tasks that have saved their result. */
  async finishedAt(id: string): Promise<string[]> {
    const writers = outputOf(await this.#tuple({ checkpoint_id: id })).map(([task]) => task);
    return (await this.state(id)).tasks.flatMap((task) => (writers.includes(task.id) ? task.id : []));
  }

  /**
   * Makes a copy of a checkpoint the latest, with the results of the `kept` tasks, and resolves to its id. LangGraph's own
   * way back to a checkpoint would run all of its tasks again.
   */
  async returnTo(id: string, kept: string[] = []): Promise<string> {
    const saver = this.#saver as BaseCheckpointSaver;
    const tuple = (await this.#tuple({ checkpoint_id: id })) as Required<NonNullable<Tuple>>;
    const { id: copyId, ts } = emptyCheckpoint();
    const parent = {
      ...this.configAt(tuple.parentConfig?.configurable?.checkpoint_id).configurable,
      checkpoint_ns: '',
    };
    const checkpoint = { ...tuple.checkpoint, id: copyId, ts };
    const saved = await saver.put({ configurable: parent }, checkpoint, { ...tuple.metadata, source: 'fork' }, {});

    // A task's id depends on its checkpoint's, but the tasks come in the same order.
    const [original, copy] = await Promise.all([this.state(id), this.state(copyId)]);
    for (const [index, { id: copiedTask }] of copy.tasks.entries()) {
      const task = original.tasks[index]?.id ?? '';
      const writes = outputOf(tuple).flatMap(([writer, ...write]) => (writer === task ? [write] : []));
      if (kept.includes(task)) await saver.putWrites(saved, writes, copiedTask);
    }
    return copyId;
  }

  async #tuple(where: object): Promise<Tuple> {
    return this.#saver?.getTuple({ configurable: { ...this.configAt().configurable, checkpoint_ns: '', ...where } });
  }
}
