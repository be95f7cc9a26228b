import { type Check, checkOptions, checkValue, is, type Layer, type Place } from '@evenkeel/core';
import { isStore, STEP_OPTIONS } from './journal.ts';

export type ChecksByPlace = Record<Place, (owner: string, options: object) => void>;

const AGENT = { goal: is.string, codec: STEP_OPTIONS.codec };
const RESULT = { failIf: is.fn, output: is.schema };
const FALLBACK = { run: is.required(is.fn), name: is.text, ...RESULT };

/** The options that belong to no layer. */
const OWN: Record<Place, Record<string, Check>> = {
  keel: {
    store: isStore,
    layers: is.array,
    replayGraceMs: is.nonNegative,
    onEvent: is.check('a function, or a list of them', (given) => [given].flat().every(is.fn.accepts)),
    clock: is.clock,
  },
  run: {
    ...AGENT,
    id: is.string,
    input: is.anything,
    tenant: is.string,
    thread: is.text,
    signal: is.signal,
    allOrNothing: is.boolean,
    wrapUp: is.fn,
  },
  agent: { ...AGENT, key: is.text },
  tool: { ...RESULT, passThrough: is.fn },
  model: { ...RESULT, passThrough: is.fn },
  toolFallback: FALLBACK,
  modelFallback: FALLBACK,
};

/** Joins the options that the layers declare. Where two read one option, each declares its own fields of it. */
export function checksOf(layers: readonly Layer[]): ChecksByPlace {
  const checkers = Object.entries(OWN).map(([place, own]) => {
    const all = { ...own };
    for (const [name, check] of layers.flatMap(({ options }) => Object.entries(options?.[place as Place] ?? {}))) {
      const first = all[name];
      all[name] = first?.fields ? { ...first, fields: { ...first.fields, ...check.fields } } : (first ?? check);
    }
    return [place, (owner: string, options: object) => checkOptions(owner, options, all)];
  });
  return Object.fromEntries(checkers);
}

const isLayer = is.check('a layer, with a name and bind()', (given) => {
  const { name, bind } = Object(given) as Partial<Layer>;
  return is.text.accepts(name) && is.fn.accepts(bind);
});

/** The user's own layers, from the options of a keel. */
export function ownLayers(options: { layers?: readonly Layer[] }): readonly Layer[] {
  checkValue('createKeel', 'options', options, is.object);
  const { layers = [] } = options;
  checkValue('createKeel', 'layers', layers, is.array);
  for (const [index, layer] of layers.entries()) checkValue('createKeel', `layers[${index}]`, layer, isLayer);
  return layers;
}
