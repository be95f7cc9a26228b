import { writeFile } from 'node:fs/promises';
import { traceFile } from '@evenkeel/observe';
import { runBaseline } from '../agent/baseline.ts';
import { runGuarded } from '../agent/guarded.ts';
import { isDrafted, isSection, renderReport } from '../agent/report.ts';
import { createTools } from '../agent/tools.ts';
import { Timeline } from '../view/timeline.ts';
import { type Score, score } from './score.ts';
import type { Stage } from './stage.ts';

export interface Played extends Score {
  /** `completed`, or what stopped it. */
  ending: string;
}

/** Runs the guarded agent with a trace. What a stopped run hands back is saved as a partial report. */
export function playGuarded(stage: Stage): Promise<Played> {
  const { job, toolSettings } = stage;
  return play(stage, async (timeline) => {
    const trace = traceFile(`${job.folder}/trace.jsonl`);
    const result = await runGuarded(job, createTools(toolSettings), [trace, timeline.onEvent]).finally(() =>
      trace.close(),
    );
    if (result.status === 'completed') return 'completed';

    const sections = result.steps.map(({ value }) => value).filter(isSection);
    if (sections.length > 0) await writeFile(`${job.folder}/partial-report.md`, renderReport(job, sections));
    timeline.say('✓', 'green', `Drafts handed back: ${sections.filter(isDrafted).length}`);
    return result.reason;
  });
}

export function playBaseline(stage: Stage): Promise<Played> {
  return play(stage, (timeline) =>
    runBaseline(stage.job, createTools(stage.toolSettings), timeline.onEvent).then(
      () => 'completed',
      (error: Error) => {
        timeline.say('■', 'red', error.message);
        return 'error';
      },
    ),
  );
}

async function play({ job, services }: Stage, run: (timeline: Timeline) => Promise<string>): Promise<Played> {
  const startedAt = performance.now();
  const ending = await run(new Timeline());
  return { ending, ...score(job.folder, services.traffic, (performance.now() - startedAt) / 1000) };
}
