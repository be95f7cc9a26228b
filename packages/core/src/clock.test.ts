import { getEventListeners } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { inBackground, sleep, systemClock } from './clock.ts';
import { fakeClock } from './fake-clock.ts';

test("a timer beyond Node's limit fires on time", () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const fired = vi.fn();
  systemClock.setTimer(fired, 2 ** 32);
  vi.advanceTimersByTime(2 ** 32 - 1);
  expect(fired).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  expect(fired).toHaveBeenCalledOnce();
});

test('a timer for a moment that has passed fires without a warning', async () => {
  const warn = vi.spyOn(process, 'emitWarning');
  onTestFinished(() => warn.mockRestore());
  for (const clock of [systemClock, inBackground(systemClock)]) await sleep(-2, clock);
  expect(warn).not.toHaveBeenCalled();
});

test('only a timer in the foreground keeps the process alive, and only until it is cancelled', () => {
  const holding = () => process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length;
  const before = holding();
  const cancels = [systemClock, inBackground(systemClock)].map((clock) => clock.setTimer(() => {}, 60_000));
  expect(holding()).toBe(before + 1);
  for (const cancel of [...cancels, ...cancels]) cancel();
  expect(holding()).toBe(before);
});

test('a sleep leaves no listener when it ends, and no timer when it is aborted', async () => {
  const clock = fakeClock();
  const controller = new AbortController();
  await clock.runUntil(sleep(5, clock, controller.signal));
  expect(getEventListeners(controller.signal, 'abort')).toEqual([]);
  const sleeping = sleep(5, clock, controller.signal);
  controller.abort('why');
  await expect(sleeping).rejects.toMatchObject({ kind: 'cancelled', cause: 'why' });
  expect(clock.pending).toBe(0);
});
