import type { VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import type { Account, Call } from '../../src/account/account.ts';
import { count, counted } from '../../src/account/format.ts';
import { CallList } from './call-list.tsx';
import { isProblem, lookOf } from './call-looks.ts';
import { Chart } from './chart.tsx';
import type { Choice, Scope } from './choice.tsx';
import { type Axis, firstWhere } from './layout.ts';
import { search } from './search.ts';
import { useKeys } from './use-keys.ts';
import './timeline.css';

/** Below this many milliseconds for each call, a clock that counts whole ones cannot tell the calls apart. */
const MIN_MS_PER_CALL = 3;
/** The closest zoom shows about this many calls. It also keeps the chart narrower than the widest that a browser draws. */
const CLOSEST_CALLS = 20;
const PAGE_CALLS = 10;

const PROBLEMS: Scope = { label: 'Problems', within: () => isProblem };
const REPLAYS: Scope = {
  label: 'Replays',
  within: () => (call) => call.replays !== undefined || call.again !== undefined,
};
const LOOKS = [
  ['model', 'Model'],
  ['tool', 'Tool'],
  ['step', 'Step or sub-agent'],
  ['retried', 'Failed attempt'],
  ['paused', 'Degraded'],
  ['failed', 'Failed'],
  ['loop', 'Loop or blocked'],
  ['open', 'Stopped or cut off'],
  ['busy', 'Running'],
] as const;

/** Only what this run has. */
function Legend({ account: { calls, loops, breakers } }: { account: Account }): VNode {
  const looks = new Set([...calls.map(lookOf), loops.length > 0 && 'loop']);
  const has = (field: keyof Call): boolean => calls.some((call) => call[field] !== undefined);
  if (calls.some(({ attempts = [] }) => attempts.length > 1)) looks.add('retried');
  const entries = [
    ...LOOKS.map(([look, label]) => [looks.has(look), label, { 'data-tone': look }] as const),
    [has('waits'), 'Held back', { class: 'swatch wait' }],
    [breakers.length > 0, 'Breaker open', { class: 'swatch breaker' }],
    [has('replays'), 'Replayed on a resume', { 'data-tone': 'step', 'data-replayed': true }],
    [has('again'), 'Ran again', { 'data-tone': 'step', 'data-again': true }],
  ] as const;
  return (
    <ul class="legend">
      {entries.map(
        ([isUsed, label, swatch]) =>
          isUsed && (
            <li key={label}>
              <i class="swatch" {...swatch} />
              {label}
            </li>
          ),
      )}
    </ul>
  );
}

function Segments({
  label,
  options,
}: {
  label: string;
  options: [string, boolean | undefined, () => void, string?][];
}): VNode {
  return (
    // biome-ignore lint/a11y/useSemanticElements: these are no fields of a form
    <div class="segments" role="group" aria-label={label}>
      {options.map(([text, isPressed, onClick, name]) => (
        <button key={text} type="button" aria-pressed={isPressed} aria-label={name} onClick={onClick}>
          {text}
        </button>
      ))}
    </div>
  );
}

/** The chart and the list of calls, with the search and the keys that they share. */
export function Timeline({ choice }: { choice: Choice }): VNode {
  const { account, chosen, choose, scope, setScope } = choice;
  const { calls, isTimed } = account;
  const [query, setQuery] = useState('');
  const [zoom, setZoom] = useState(1);
  const [pickedAxis, setAxis] = useState<Axis>();
  const field = useRef<HTMLInputElement>(null);
  const found = useMemo(() => search(account, query, scope), [account, query, scope]);
  const legend = useMemo(() => <Legend account={account} />, [account]);
  const scopes = useMemo(() => [PROBLEMS, REPLAYS].filter((one) => calls.some(one.within(account))), [account]);
  const axis = pickedAxis ?? (isTimed && account.end.ms > calls.length * MIN_MS_PER_CALL ? 'ms' : 'order');
  const zoomBy = (factor: number): void =>
    setZoom((old) => Math.min(Math.max(old * factor, 1), Math.max(calls.length / CLOSEST_CALLS, 64)));

  /** The places in `found` of the first call after the open one, and of the last before it. */
  const next = firstWhere(found, (index) => index > (chosen ?? -1));
  const previous = firstWhere(found, (index) => index >= (chosen ?? Infinity)) - 1;
  const isTrouble = (index: number): boolean => isProblem(calls[index] as Call);
  const go = (index: number | undefined): void => choose(index ?? chosen);

  useKeys((key, target) => {
    const anywhere = {
      '/': () => field.current?.focus(),
      n: () => go(found.slice(next).find(isTrouble)),
      p: () => go(found.slice(0, previous + 1).findLast(isTrouble)),
      '+': () => zoomBy(2),
      '=': () => zoomBy(2),
      '-': () => zoomBy(0.5),
      Escape: () => (chosen === undefined ? setScope(undefined) : choose(undefined)),
    };
    const stepping = {
      Enter: () => choose(chosen ?? found[0]),
      ArrowRight: () => go(found[next]),
      ArrowLeft: () => go(found[previous]),
      ArrowDown: () => go(found[next]),
      ArrowUp: () => go(found[previous]),
      PageDown: () => go(found[next + PAGE_CALLS] ?? found.at(-1)),
      PageUp: () => go(found[previous - PAGE_CALLS] ?? found[0]),
      Home: () => go(found[0]),
      End: () => go(found.at(-1)),
    };
    const act = new Map(Object.entries({ ...anywhere, ...(target.closest('[data-steps]') && stepping) })).get(key);
    act?.();
    return act !== undefined;
  });

  function onSearchKey(event: KeyboardEvent): void {
    if (event.key === 'Enter' && !event.isComposing)
      go(event.shiftKey ? (found[previous] ?? found.at(-1)) : (found[next] ?? found[0]));
    if (event.key === 'Escape' && !query) field.current?.blur();
  }

  if (calls.length === 0) return <p class="card empty">This run has made no calls.</p>;
  const isNarrowed = scope !== undefined || query.trim() !== '';
  return (
    <section class="card timeline" aria-label="Calls">
      <div class="toolbar">
        <h2>Timeline</h2>
        <input
          ref={field}
          type="search"
          class="field"
          placeholder="Search calls, results, errors"
          aria-label="Search the calls"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
          onKeyDown={onSearchKey}
        />
        {isTimed && (
          <Segments
            label="Axis"
            options={[
              ['Time', axis === 'ms', () => setAxis('ms')],
              ['Order', axis === 'order', () => setAxis('order')],
            ]}
          />
        )}
        <Segments
          label="Zoom"
          options={[
            ['−', undefined, () => zoomBy(0.5), 'Zoom out'],
            ['Fit', undefined, () => setZoom(1)],
            ['+', undefined, () => zoomBy(2), 'Zoom in'],
          ]}
        />
      </div>
      <Chart choice={choice} axis={axis} zoom={zoom} onZoom={zoomBy} found={found} />
      {legend}
      <div class="toolbar">
        <h2 aria-live="polite">
          {isNarrowed
            ? `${count(found.length)} of ${counted(calls.length, 'call or step', 'calls and steps')}`
            : counted(calls.length, 'call or step', 'calls and steps')}
        </h2>
        {scope && !scopes.includes(scope) && (
          <button type="button" class="chip" title="Show all calls" onClick={() => setScope(undefined)}>
            <span class="clip">{scope.label}</span> ×
          </button>
        )}
        {scopes.length > 0 && (
          <Segments
            label="Show"
            options={[undefined, ...scopes].map((one) => [one?.label ?? 'All', scope === one, () => setScope(one)])}
          />
        )}
      </div>
      <CallList choice={choice} found={found} />
      <p class="keys">
        <kbd>/</kbd> search · <kbd>n</kbd> <kbd>p</kbd> problems · <kbd>←</kbd> <kbd>→</kbd> <kbd>↑</kbd> <kbd>↓</kbd>{' '}
        calls · <kbd>+</kbd> <kbd>−</kbd> zoom · <kbd>Esc</kbd> close
      </p>
    </section>
  );
}
