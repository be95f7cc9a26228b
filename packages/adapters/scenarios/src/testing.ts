import { execFile, type PromiseWithChild } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { createKeel } from 'evenkeel';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { BAD_REPLIES } from './bad-replies.ts';
import type { Driver, TaskTool } from './driver.ts';
import { type ModelServer, type Script, startModel } from './model-server.ts';
import { SCENARIOS } from './scenarios.ts';
import { HEALING } from './trial.ts';

/** Declares a test for each scenario, streaming and not, with `heal` and without. `skip` takes the ids of those that do not apply. */
export function testScenarios(driver: Driver, { skip = [] }: { skip?: string[] } = {}): void {
  describe.each([false, true])(`${driver.name}, stream: %s`, (stream) => {
    const scenarios = SCENARIOS.filter(({ id, isSlow }) => !isSlow && !skip.includes(id));
    test.each(scenarios)('$id: $title', async ({ observe, expected }) => {
      expect(await observe(driver, { stream, guarded: true })).toMatchObject(expected);
    });
    test.each(scenarios)('$id, with heal: $title', async ({ observe, expected, expectedWithHeal = expected }) => {
      expect(await observe(driver, { stream, guarded: true, options: HEALING })).toMatchObject(expectedWithHeal);
    });
  });
}

/** Declares a test for each bad reply and oversize request that `heal` must get through. */
export function testBadReplies(driver: Driver): void {
  describe.each([false, true])(`${driver.name} under heal, stream: %s`, (stream) => {
    test.each(BAD_REPLIES.filter(({ isStreamed }) => stream || !isStreamed))('$title', async (given) => {
      const { baseUrl, requests } = await modelForTest(given.script);
      let sent = 0;
      const tools = [
        { name: 'send', input: z.object({ to: z.string() }), guard: { effect: 'write' }, run: () => `sent ${++sent}` },
        { name: 'read', input: z.object({ page: z.number() }), guard: { effect: 'read' }, run: given.read ?? String },
      ] satisfies TaskTool[];
      const keel = createKeel({ heal: true, loop: false, retry: { baseDelayMs: 1 }, ...given.options });
      const task = { baseUrl, model: 'gpt-4o-mini', prompt: 'Go.', tools, maxSteps: 40, stream, keel };
      expect(await keel.run({}, () => driver.run(task))).toMatchObject({ status: 'completed', value: 'All done.' });
      expect({ sent, requests: requests.length }).toMatchObject(given.expected);
    });
  });
}

/** A loopback model that lasts for the current test. */
export async function modelForTest(script: Script): Promise<ModelServer> {
  const model = await startModel(script);
  onTestFinished(() => model.close());
  return model;
}

/** Gives a function that starts an example against `model`. Its starts share a folder, and end with the current test. */
export function exampleForTest(
  example: URL,
  model: ModelServer,
): (...args: string[]) => PromiseWithChild<{ stdout: string }> {
  const cwd = mkdtempSync(join(tmpdir(), 'evenkeel-example-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const env = { OPENAI_BASE_URL: model.baseUrl, OPENAI_API_KEY: 'test' };
  return (...args) => {
    const command = ['--conditions=evenkeel-source', fileURLToPath(example), ...args];
    const running = promisify(execFile)(process.execPath, command, { cwd, env });
    // A server's promise rejects when it is killed.
    const exited = running.catch(() => {});
    onTestFinished(async () => {
      running.child.kill();
      await exited;
    });
    return running;
  };
}
