import { expect, test } from 'vitest';
import { cutText } from './cut-text.ts';
import { redactValue } from './redact.ts';

test.each(['😀', '👩‍👩‍👧', '🇳🇿', '👍🏽', 'e\u0301'])('%s is kept whole or left out, wherever the cut falls', (char) => {
  const text = char.repeat(20);
  for (let maxChars = 3; maxChars < text.length; maxChars++) {
    for (const cut of [cutText(text, maxChars), redactValue(text, { maxChars })]) {
      expect(cut.replaceAll(char, '')).toBe('…');
      expect(cut.length).toBeLessThanOrEqual(maxChars);
      expect(cut.length).toBeGreaterThan(maxChars - char.length - 2);
    }
  }
});
