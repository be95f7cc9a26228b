import type { Keel, KeelOptions, ToolOptions } from 'evenkeel';
import { z } from 'zod';

export interface TaskTool {
  name: string;
  input: z.ZodObject;
  /** `signal` is the one that the framework gives a tool. */
  run(input: Record<string, unknown>, signal: AbortSignal | undefined): unknown;
  /** How evenkeel guards it. */
  guard: ToolOptions;
  /** By the framework's own way of asking for approval. */
  needsApproval?: boolean;
}

/** An agent that the task's own agent calls as a tool, with `{ input: string }`. */
export interface SubAgent {
  name: string;
  tools: TaskTool[];
}

export interface Task {
  /** Of an OpenAI Chat Completions server. */
  baseUrl: string;
  model: string;
  prompt: string;
  tools: TaskTool[];
  subAgent?: SubAgent;
  /** The framework's own limit on each agent's model calls. */
  maxSteps: number;
  stream: boolean;
  /** Given to the framework, not to the run. */
  signal?: AbortSignal;
  /** For a framework that can take back what it has streamed: how often it may start a reply again. */
  streamRetries?: number;
  /** Survives a crash, for a framework that can keep its progress on disk. */
  folder?: string;
  /** Alone, the driver grants each approval in the framework's own way, and calls this first. */
  onApproval?(): void;
  /** For the adapter's guard of the model. */
  modelOptions?: object;
  /**
   * The driver is called inside one of its runs. Without it the framework is measured alone, with its own best means: enough
   * retries to wait about as long as `heal` does, and its own ways to resume.
   */
  keel?: Keel;
}

/** Runs a task in one framework, as a user of that framework would write it. */
export interface Driver {
  name: string;
  /** The `import.meta.url` of a module that exports this as `driver`, for a child process to load. */
  url: string;
  /** The answer that approves a tool call. */
  approval: unknown;
  /** A `compact` that puts this prompt in place of the conversation. */
  withPrompt(prompt: string): (input: object) => object;
  /** Resolves to the agent's last text. */
  run(task: Task): Promise<string>;
}

export interface Mode {
  stream: boolean;
  /** With evenkeel. */
  guarded: boolean;
  /** The keel's options, as JSON. Default: retries with no wait between them, so that tests are quick. */
  options?: Pick<KeelOptions, 'heal' | 'retry'>;
}

/** The task's tools, and its sub-agent as one more, for a framework that has no such tool of its own. */
export function toolsWithSubAgent({ subAgent, ...task }: Task, runAgent: Driver['run']): TaskTool[] {
  if (!subAgent) return task.tools;
  const { name, tools } = subAgent;
  const run: TaskTool['run'] = ({ input }, signal) => runAgent({ ...task, prompt: String(input), tools, signal });
  return [...task.tools, { name, input: z.object({ input: z.string() }), guard: { effect: 'read' }, run }];
}
