export { type Driver, type Mode, type SubAgent, type Task, type TaskTool, toolsWithSubAgent } from './driver.ts';
export {
  inOrder,
  type ModelRequest,
  type ModelServer,
  type Reply,
  type Script,
  startModel,
  TOKENS_PER_REPLY,
} from './model-server.ts';
export { SCENARIOS, type Scenario } from './scenarios.ts';
export { HEALING } from './trial.ts';
