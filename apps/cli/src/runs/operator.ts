import { hostname, userInfo } from 'node:os';
import { attempt } from '@evenkeel/core';
import { Option } from 'commander';

/** Who is acting. A container's user may have no name. */
export const operator = (): string => `${attempt(() => userInfo().username) ?? 'unknown'}@${hostname()}`;

export const byOption = (): Option =>
  new Option('--by <name>', 'who to record on each run that is changed (default: user@host)').env('EVENKEEL_BY');
