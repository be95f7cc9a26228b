import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';

const NOTICE_MS = 1_500;

export function CopyButton({ text, label = 'Copy' }: { text: () => string; label?: string }): VNode {
  const [notice, setNotice] = useState<string>();
  useEffect(() => {
    const timer = notice && setTimeout(() => setNotice(undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  // There is no clipboard on a page that was served over plain HTTP from another machine.
  const copy = async (): Promise<void> => navigator.clipboard.writeText(text());
  const onClick = (): Promise<void> =>
    copy().then(
      () => setNotice('Copied'),
      () => setNotice('Cannot copy'),
    );
  return (
    <button type="button" class="button small" onClick={onClick}>
      {notice ?? label}
    </button>
  );
}
