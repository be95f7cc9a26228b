// Prints what the table of docs/benchmarks.md#mcp is made from: each scenario on each SDK line, alone, guarded, and with heal.
import { SCENARIOS } from '@evenkeel/scenarios';

const { APPLICABLE, driverFor } = await import(new URL('../test/driver.ts', import.meta.url).href);

const SIDES = {
  alone: { guarded: false },
  guarded: { guarded: true, options: {} },
  'with heal': { guarded: true, options: { heal: true } },
};

for (const { id, title, observe } of SCENARIOS) {
  if (!APPLICABLE.includes(id)) continue;
  console.log(title);
  for (const [side, mode] of Object.entries(SIDES)) {
    for (const line of ['1.x', '2.x']) {
      const startedAt = performance.now();
      const observed = await observe(driverFor(line), { stream: false, ...mode });
      console.log(
        `  ${line} ${side} ${JSON.stringify(observed)} ${Math.round((performance.now() - startedAt) / 1_000)} s`,
      );
    }
  }
}
