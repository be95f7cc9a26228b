import { styleText } from 'node:util';
import { cutText } from '@evenkeel/core';
import stringWidth from 'string-width';

/** What a terminal would obey, and what would reorder or break the line that it is on. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;
const MAX_CELL_CHARS = 80;

/** Writes each such character as its escape, which is also valid inside a JSON string. */
export const escapeControls = (text: string): string =>
  text.replace(UNSAFE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Untrusted text as one harmless line. */
export function safe(text: string, maxChars = Infinity): string {
  return escapeControls(cutText(text, maxChars).replace(/[\t\r\n]+/g, ' '));
}

export type Style = Parameters<typeof styleText>[0];

/** Plain under NO_COLOR, and where the output is not a terminal. */
export const paint = (style: Style, text: string): string => styleText(style, text, { stream: process.stdout });

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** A long cell is cut, unless it `isWhole`. */
export type Cell = string | number | { text: string; style: Style; isWhole?: true };

/** Columns under their heads, with numbers to the right. Every cell is made safe. */
export function table(heads: string[], rows: Cell[][]): string {
  const textOf = (cell: Cell): string =>
    typeof cell === 'object'
      ? safe(cell.text, cell.isWhole ? Infinity : MAX_CELL_CHARS)
      : safe(String(cell), MAX_CELL_CHARS);
  const all = [heads.map((text): Cell => ({ text, style: 'dim' })), ...rows];
  const columns = heads.map((_head, column) => ({
    width: all.reduce((widest, row) => Math.max(widest, stringWidth(textOf(row[column] ?? ''))), 0),
    isNumeric: rows.some((row) => typeof row[column] === 'number'),
  }));
  const line = (row: Cell[]): string[] =>
    columns.map(({ width, isNumeric }, column) => {
      const cell = row[column] ?? '';
      const text = textOf(cell);
      const shown = typeof cell === 'object' ? paint(cell.style, text) : text;
      const padding = ' '.repeat(width - stringWidth(text));
      return isNumeric ? padding + shown : shown + padding;
    });
  return all.map((row) => line(row).join('  ').trimEnd()).join('\n');
}
