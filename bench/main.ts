// Runs evenkeel and its peers in one process and prints ratios. Name parts to run only those.
import { durable, growth } from './durable.ts';
import { machine } from './measure.ts';
import { calls, overhead } from './overhead.ts';
import { scale } from './scale.ts';

const PARTS: Record<string, () => Promise<void>> = { overhead, calls, durable, growth, scale };

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = chosen.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`There is no part ${unknown}. The parts are ${Object.keys(PARTS).join(', ')}.`);

console.log(machine());
for (const name of chosen) await PARTS[name]?.();
