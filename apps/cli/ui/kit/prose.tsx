import type { VNode } from 'preact';

/** Text in which `this` is set as code. Nothing else is markup. */
export function Prose({ text }: { text: string }): VNode {
  return <>{text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}
