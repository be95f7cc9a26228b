import { countDrafts } from '../services/faults.ts';
import type { Faults } from '../services/services.ts';
import { heading } from '../view/terminal.ts';
import { Timeline } from '../view/timeline.ts';
import { onStage } from './stage.ts';
import { type Story, showRepeats } from './stories.ts';
import { supervise } from './supervise.ts';

export const crash: Story = async (setup) => {
  const agent = await supervise();
  // The kill lands in the middle of a subtask, while the agent waits for a search.
  const faults: Faults = {
    search: () => (countDrafts(setup.folder) >= 4 && agent.kill() ? { status: 503 } : undefined),
  };

  return onStage(setup, { faults }, async ({ job, toolSettings, services }) => {
    heading('The first process');
    let timeline = new Timeline();
    let wasKilled = false;
    const error = await agent.run(
      { job, toolSettings },
      {
        onEvent: (event) => timeline.onEvent(event),
        onKilled(pid) {
          timeline.say('■', 'red', `Process ${pid} killed by SIGKILL`);
          heading('The same run, in a new process');
          [timeline, wasKilled] = [new Timeline(), true];
        },
      },
    );
    if (error) throw new Error(error);
    if (wasKilled) showRepeats(services.traffic);
    return true;
  });
};
