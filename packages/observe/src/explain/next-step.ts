/** What can be done to a stored run. Each is a command of `evenkeel runs`. The list may grow. */
export type SuggestedAction =
  | { name: 'answer'; wait: string }
  /** `runId` is there when the write belongs to an earlier run of the thread. */
  | { name: 'resolve'; callId: string; done: boolean; runId?: string }
  | { name: 'top-up'; limit: string }
  | { name: 'resume' | 'retry' | 'rollback' | 'cancel' };

export interface NextStep {
  advice: string;
  action?: SuggestedAction;
  /** The action, for a POSIX shell. A word in capitals is for the user to fill in. */
  command?: string;
}

const quoted = (word: string): string => (/^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function wordsOf(action: SuggestedAction, store: readonly string[]): [operands: string[], options: readonly string[]] {
  switch (action.name) {
    case 'answer':
      return [[action.wait, 'VALUE'], store];
    case 'resolve':
      return [[action.callId], [action.done ? '--done' : '--not-done', ...store]];
    case 'top-up':
      return [[], [action.limit === 'timeMs' ? '--time' : `--${action.limit}`, 'AMOUNT', ...store]];
    case 'resume':
    case 'rollback':
      return [[], ['--module', 'FILE']];
    default:
      return [[], store];
  }
}

export function commandFor(runId: string, action: SuggestedAction, store: readonly string[]): string {
  const [operands, options] = wordsOf(action, store);
  const given = [(action.name === 'resolve' && action.runId) || runId, ...operands];
  const words = given.some((word) => word.startsWith('-')) ? [...options, '--', ...given] : [...given, ...options];
  return ['evenkeel', 'runs', action.name, ...words].map(quoted).join(' ');
}
