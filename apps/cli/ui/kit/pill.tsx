import type { ComponentChildren, VNode } from 'preact';

export function Pill({ tone, children }: { tone: string; children: ComponentChildren }): VNode {
  return (
    <span class="pill" data-tone={tone}>
      {children}
    </span>
  );
}
