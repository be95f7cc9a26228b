import type { Account, Intervention, Life } from './account.ts';
import { cost, count, counted } from './format.ts';

// Shared by the terminal and the browser, so it imports nothing that needs Node.

/** A run's lives and what people did to it, in order. What was done at the moment of a resume led to that resume. */
export function historyOf({ lives, interventions }: Pick<Account, 'lives' | 'interventions'>): (Life | Intervention)[] {
  const left = [...interventions];
  const history = lives.flatMap((life, index) => {
    const earlier = left.filter(({ at }) => (index === 0 ? at < life.startedAt : at <= life.startedAt));
    return [...left.splice(0, earlier.length), life];
  });
  return [...history, ...left];
}

export function lifeFigures({ spend, replayed, ranAgain }: Life): string {
  const figures = [
    cost(spend),
    counted(spend.calls, 'call'),
    replayed > 0 && `${count(replayed)} replayed`,
    ranAgain > 0 && `${count(ranAgain)} ran again`,
  ];
  return figures.filter(Boolean).join(' · ');
}
