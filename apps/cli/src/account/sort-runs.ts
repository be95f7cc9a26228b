import type { TraceEvent } from '../input/trace-event.ts';
import { titleOf, toShown } from './shown.ts';

/** An event whose values are already as a page shows them. */
export type ShownEvent = Omit<TraceEvent, 'input' | 'value'> & { input?: string; value?: string; title?: string };

/** The events of one life, or a single one from outside any life, such as a later rollback's. */
interface Stretch {
  events: [ShownEvent, ...ShownEvent[]];
  /** Its place in the order of reading. */
  place: number;
}

const firstOf = ({ events }: Stretch): ShownEvent => events[0];
const byTime = (one: Stretch, other: Stretch): number => firstOf(one).at - firstOf(other).at;

export function toShownEvent(event: TraceEvent): ShownEvent {
  const title = event.type === 'run.started' ? titleOf(event.goal ?? event.input) : undefined;
  return { ...event, input: toShown(event.input), value: toShown(event.value), title };
}

/** Of the runs with its id, the one that a stretch goes on with. */
function homeOf(stretch: Stretch, heads: Stretch[]): Stretch | undefined {
  const { at, createdAt, writer } = firstOf(stretch);
  // Two machines' clocks may differ, so times decide only where nothing better is known.
  const possible = heads.filter(({ events: [first] }) =>
    createdAt === undefined || first.createdAt === undefined ? first.at <= at : first.createdAt === createdAt,
  );
  const isOwn = (head: Stretch): number => Number(firstOf(head).writer === writer);
  const readBefore = (head: Stretch): number => (head.place < stretch.place ? head.place : -1);
  // The latest that had begun. Of those that began at the same moment, its own writer's, or the last one read.
  return possible.sort((a, b) => byTime(b, a) || isOwn(b) - isOwn(a) || readBefore(b) - readBefore(a))[0];
}

function runsOf(stretches: Stretch[]): ShownEvent[][] {
  const isHead = (stretch: Stretch): boolean => firstOf(stretch).resumed === false;
  const heads = stretches.filter(isHead);
  const sequels = new Map(heads.map((head): [Stretch, Stretch[]] => [head, []]));
  for (const stretch of stretches.filter((one) => !isHead(one)).sort(byTime)) {
    const home = homeOf(stretch, heads);
    if (home) sequels.get(home)?.push(stretch);
    // A queue reports on a run that has yet to start.
    else if (!firstOf(stretch).type.startsWith('fleet.')) sequels.set(heads[heads.push(stretch) - 1] as Stretch, []);
  }
  return heads.sort(byTime).map((head) => [head, ...(sequels.get(head) ?? [])].flatMap(({ events }) => events));
}

/**
 * Sorts events into runs. An id does not make a run: a script with a memory store uses its id anew each time, and one
 * run's lives may be spread over traces that are read in any order.
 */
export class RunSorter {
  readonly #stretches = new Map<string, Stretch[]>();
  readonly #living = new Map<string, Stretch>();
  #places = 0;

  /** `file` tells traces apart, whose lines may name no writer. */
  add(given: TraceEvent, file = ''): void {
    const event = toShownEvent(given);
    const { type, runId = '', writer } = event;
    const key = JSON.stringify([file, writer, runId]);
    const life = type === 'run.started' ? undefined : this.#living.get(key);
    if (type === 'run.finished') this.#living.delete(key);
    if (life) return void life.events.push(event);

    const stretch: Stretch = { events: [event], place: this.#places++ };
    const ofId = this.#stretches.get(runId) ?? [];
    ofId.push(stretch);
    this.#stretches.set(runId, ofId);
    if (type === 'run.started') this.#living.set(key, stretch);
  }

  /** Each run's events, a life at a time. */
  runs(): ShownEvent[][] {
    return [...this.#stretches.values()].flatMap(runsOf);
  }
}
