import type { Finding } from './account.ts';

export type Sighting = Pick<Finding, 'kind' | 'title' | 'text' | 'ms'>;

const RANKS: Finding['kind'][] = ['failure', 'loop', 'degraded', 'breaker', 'warning', 'wait', 'mend'];

/** Gathers the repeats of one trouble into one finding. */
export class Findings {
  readonly #byTitle = new Map<string, Finding>();

  add({ ms, ...sighting }: Sighting, ...calls: (number | undefined)[]): void {
    const finding = this.#byTitle.get(sighting.title) ?? { ...sighting, count: 0, calls: [] };
    this.#byTitle.set(sighting.title, finding);
    finding.count++;
    if (ms !== undefined) finding.ms = (finding.ms ?? 0) + ms;
    for (const call of calls) if (call !== undefined) finding.calls.push(call);
  }

  /** What befell the call at `place` comes first, and then the worst kinds, each in the order in which it began. */
  list(place?: number): Finding[] {
    const ranked = [...this.#byTitle.values()].map((finding) => {
      const calls = [...new Set(finding.calls)].sort((one, other) => one - other);
      const endedIt = finding.kind === 'failure' && place !== undefined && calls.includes(place);
      return { finding: { ...finding, calls }, rank: endedIt ? -1 : RANKS.indexOf(finding.kind) };
    });
    return ranked.sort((one, other) => one.rank - other.rank).map(({ finding }) => finding);
  }
}
