import type { Call, Moment, Period } from '../../src/account/account.ts';

export type Axis = keyof Moment;

/** One line of the chart. Its calls do not overlap, and are in order. */
export interface Line {
  agent: string;
  /** The tool, model or step. Undefined for the head of an agent's lane. */
  name?: string;
  /** How many calls the row has. Only its first line says, and is labelled. */
  count?: number;
  calls: number[];
}

export interface Layout {
  lines: Line[];
  /** The line of each call. */
  lineOf: number[];
  /** The first line of each agent's lane, and the one after its last. */
  lanes: Map<string, [from: number, to: number]>;
}

/** A call, or a crowd of calls of one look that are too thin to tell apart. In pixels. */
export interface Bar {
  left: number;
  right: number;
  look: string;
  first: number;
  count: number;
}

export const MIN_BAR_PX = 3;
const KIND_ORDER = ['model', 'tool', 'wait', 'step', 'agent'];
const TIME_STEPS_MS = [
  1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 15e3, 3e4, 6e4, 12e4, 3e5, 6e5, 9e5, 18e5, 36e5,
];

/** The first place in `items` at which `isPast` holds, given that it holds for all that follow. */
export function firstWhere<Item>(items: readonly Item[], isPast: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(items[middle] as Item)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Gives calls that overlap a level each, always the lowest that is free. */
function stack(indexes: number[], calls: Call[]): number[][] {
  const at = (index: number): Call => calls[index] as Call;
  const byEnd = indexes.toSorted((one, other) => at(one).end.order - at(other).end.order);
  const levels: number[][] = [];
  const levelOf = new Map<number, number>();
  const isTaken: boolean[] = [];
  let [ended, lowest] = [0, 0];
  for (const index of indexes) {
    for (; ended < byEnd.length; ended++) {
      const level = levelOf.get(byEnd[ended] as number);
      if (level === undefined || at(byEnd[ended] as number).end.order > at(index).start.order) break;
      isTaken[level] = false;
      lowest = Math.min(lowest, level);
    }
    while (isTaken[lowest]) lowest++;
    isTaken[lowest] = true;
    levelOf.set(index, lowest);
    if (lowest === levels.length) levels.push([]);
    levels[lowest]?.push(index);
  }
  return levels;
}

/** A lane for each agent, a row for each tool, model or step that it called, and a line for each call beside another. */
export function layOut(calls: Call[]): Layout {
  const at = (index: number): Call => calls[index] as Call;
  const agents = new Set(calls.map(({ agent }) => agent));
  const pathOf = ({ agent, name }: Call): string => (agent ? `${agent}/${name}` : name);
  // A sub-agent that has a lane is drawn at the head of it, and not among its parent's calls.
  const isHead = (call: Call): boolean => call.kind === 'agent' && agents.has(pathOf(call));
  const byLane = Map.groupBy(calls.keys(), (index) => (isHead(at(index)) ? pathOf(at(index)) : at(index).agent));
  const layout: Layout = { lines: [], lineOf: new Array(calls.length), lanes: new Map() };
  const { lines, lineOf } = layout;

  function addRow(agent: string, name: string | undefined, indexes: number[]): void {
    for (const [level, inLine] of (indexes.length > 0 ? stack(indexes, calls) : [[]]).entries()) {
      for (const index of inLine) lineOf[index] = lines.length;
      lines.push({ agent, name, count: level === 0 ? indexes.length : undefined, calls: inLine });
    }
  }

  for (const [agent, indexes] of byLane) {
    const from = lines.length;
    const rows = Map.groupBy(indexes, (index) => (isHead(at(index)) ? '' : `${at(index).kind} ${at(index).name}`));
    if (byLane.size > 1 || agent) addRow(agent, undefined, rows.get('') ?? []);
    rows.delete('');
    const rank = ([first = 0]: number[]): number => KIND_ORDER.indexOf(at(first).kind);
    for (const row of [...rows.values()].sort((one, other) => rank(one) - rank(other)))
      addRow(agent, at(row[0] as number).name, row);
    layout.lanes.set(agent, [from, lines.length]);
  }
  return layout;
}

/** Maps the run to pixels, of which only those from `from` to `to` are in view. */
export interface View {
  axis: Axis;
  pxPerUnit: number;
  from: number;
  to: number;
}

export const xOf = ({ axis, pxPerUnit }: View, moment: Moment): number => moment[axis] * pxPerUnit;

/** A line's bars in view. Their number is bounded by the width of the view, however many calls there are. */
export function barsOf(line: Line, calls: Call[], view: View, lookOf: (index: number) => string): Bar[] {
  const bars: Bar[] = [];
  const crowds = new Map<string, Bar>();
  const isInView = (index: number): boolean => xOf(view, (calls[index] as Call).end) >= view.from;
  for (let place = firstWhere(line.calls, isInView); place < line.calls.length; place++) {
    const index = line.calls[place] as number;
    const { start, end } = calls[index] as Call;
    const left = xOf(view, start);
    if (left > view.to) break;
    const right = Math.max(xOf(view, end), left + MIN_BAR_PX);
    const isThin = right <= left + MIN_BAR_PX;
    const look = lookOf(index);
    const crowd = isThin ? crowds.get(look) : undefined;
    if (crowd && left < crowd.right + 1) {
      crowd.right = right;
      crowd.count++;
      continue;
    }
    const bar = { left, right, look, first: index, count: 1 };
    bars.push(bar);
    if (isThin) crowds.set(look, bar);
  }
  return bars;
}

/** Those of `periods` that are in view, without any that begins within `gapPx` of the one before. */
export function inView<One extends Period>(periods: readonly One[], view: View, gapPx = MIN_BAR_PX): One[] {
  let last = -Infinity;
  return periods.filter(({ start, end }) => {
    const left = xOf(view, start);
    if (left > view.to || xOf(view, end) < view.from || Math.abs(left - last) < gapPx) return false;
    last = left;
    return true;
  });
}

/** The call of a line that is nearest to a place on the axis. */
export function nearest(line: Line, calls: Call[], axis: Axis, at: number): number | undefined {
  const distance = (index: number | undefined): number => {
    const call = calls[index ?? -1];
    return call ? Math.max(call.start[axis] - at, at - call.end[axis]) : Infinity;
  };
  const place = firstWhere(line.calls, (index) => (calls[index] as Call).start[axis] >= at);
  const [before, after] = [line.calls[place - 1], line.calls[place]];
  return distance(before) < distance(after) ? before : after;
}

/** Round times, or calls with round numbers, at least `gapPx` apart. */
export function ticksOf(calls: Call[], view: View, gapPx: number): { x: number; value: number }[] {
  const [from, to] = [Math.max(view.from, 0) / view.pxPerUnit, view.to / view.pxPerUnit];
  const multiples = (step: number, least: number, most: number): number[] =>
    Array.from(
      { length: Math.floor(most / step) - Math.ceil(least / step) + 1 },
      (_, n) => (Math.ceil(least / step) + n) * step,
    );
  if (view.axis === 'ms') {
    const least = gapPx / view.pxPerUnit;
    const step = TIME_STEPS_MS.find((ms) => ms >= least) ?? Math.ceil(least / 36e5) * 36e5;
    return multiples(step, from, to).map((value) => ({ x: value * view.pxPerUnit, value }));
  }
  // A call takes two places on this axis: its start and its end.
  const least = Math.max(gapPx / view.pxPerUnit / 2, 1);
  const step = [1, 2, 5, 10].map((digit) => digit * 10 ** Math.floor(Math.log10(least))).find((size) => size >= least);
  const indexAt = (order: number): number => firstWhere(calls, ({ start }) => start.order >= order);
  const ticks = multiples(step ?? 1, indexAt(from), indexAt(to) - 1).map((value) => {
    const { start } = calls[value] as Call;
    return { x: xOf(view, start), value, start, end: start };
  });
  return inView(ticks, view, gapPx * 0.6);
}
