import type { ErrorReason } from '@evenkeel/core';

export interface ToolLoopOptions {
  /**
   * How many calls with nothing new a polling tool may make before they count as repeats. A new result resets the
   * count. Default: 0.
   */
  patience?: number;
  /** Leave this tool's calls out altogether. Default: false. */
  ignore?: boolean;
  /** Top-level arguments that do not change what the call does. */
  ignoreArgs?: readonly string[];
  /** Overrides the detector's `maxIdenticalCalls`. Default: the detector's, or no limit for a tool with `patience`. */
  maxIdenticalCalls?: number;
}

export interface PlannedCall {
  tool: string;
  args?: unknown;
  /** Used in place of `tools[tool]`. */
  settings?: ToolLoopOptions;
}

export interface ObservedCall extends PlannedCall {
  /** What the tool returned, or the error or its message. */
  result?: unknown;
  /** False for a call that failed. Default: true. */
  ok?: boolean;
  /** Why it failed, when known. */
  reason?: ErrorReason;
  /** What the tool does, when known. Default: guessed from the verb in its name. */
  effect?: 'read' | 'idempotent' | 'write';
}
