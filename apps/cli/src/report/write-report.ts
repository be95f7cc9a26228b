import { stat } from 'node:fs/promises';
import { checkOptions, checkValue, is } from '@evenkeel/core';
import type { Account } from '../account/account.ts';
import { readAccounts } from '../account/read-accounts.ts';
import type { LogReading } from '../analyze/read-logs.ts';
import { CliError } from '../cli-error.ts';
import { writePage } from './write-page.ts';

export interface ReportOptions {
  /** Draw this run alone. Default: every run in the trace. */
  runId?: string;
  /** Told how many more bytes of the trace have been read. */
  onBytes?: (count: number) => void;
}

export interface Report {
  /** The page that was written. */
  path: string;
  runs: { id: string; status: string; calls: number }[];
  /** About lines that could not be read. */
  warnings: string[];
}

export function toReport(path: string, accounts: Account[], warnings: string[]): Report {
  return { path, runs: accounts.map(({ id, status, calls }) => ({ id, status, calls: calls.length })), warnings };
}

export async function refuseToOverwrite(source: string, htmlPath: string): Promise<void> {
  const [from, to] = await Promise.all([source, htmlPath].map((path) => stat(path, { bigint: true }).catch(() => {})));
  if (from && to && from.dev === to.dev && from.ino === to.ino) {
    throw new CliError('usage', `The page would be written over ${source}. Give it another name.`);
  }
}

/**
 * Draws a trace, or any log or folder that `evenkeel analyze` reads, as one self-contained HTML page.
 *
 * @example
 * await writeReport('.evenkeel/trace.jsonl', 'timeline.html');
 */
export async function writeReport(tracePath: string, htmlPath: string, options: ReportOptions = {}): Promise<Report> {
  checkValue('writeReport', 'tracePath', tracePath, is.text);
  checkValue('writeReport', 'htmlPath', htmlPath, is.text);
  checkOptions('writeReport', options, { runId: is.string, onBytes: is.fn });
  return drawLogs(tracePath, htmlPath, options.runId, { onBytes: options.onBytes });
}

export async function drawLogs(
  path: string,
  htmlPath: string,
  runId: string | undefined,
  progress: Omit<LogReading, 'onWarning'>,
): Promise<Report> {
  await refuseToOverwrite(path, htmlPath);
  const warnings: string[] = [];
  const reading = { ...progress, onWarning: (warning: string) => void warnings.push(warning) };
  const accounts = await readAccounts(path, runId, reading);
  await writePage(accounts, htmlPath);
  return toReport(htmlPath, accounts, warnings);
}
