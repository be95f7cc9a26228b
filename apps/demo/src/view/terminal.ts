import { styleText } from 'node:util';
import cliTruncate from 'cli-truncate';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { oneLine } from '../documents/text.ts';

export type Style = Parameters<typeof styleText>[0];

const WIDTH = Math.min(Math.max(process.stdout.columns || 80, 60), 100);
const LABEL_COLUMNS = 10;
const TIME_COLUMNS = 6;

/** `styleText` leaves text plain under NO_COLOR, and when the output is not a terminal. */
export const paint = (style: Style, text: string): string => styleText(style, text, { stream: process.stdout });

function hanging(head: string, headColumns: number, text: string, style: Style): void {
  const lines = wrapAnsi(oneLine(text), WIDTH - headColumns, { hard: true }).split('\n');
  console.log(head + lines.map((line) => paint(style, line)).join(`\n${' '.repeat(headColumns)}`));
}

export function heading(title: string): void {
  console.log(`\n${paint('bold', `── ${title} `.padEnd(WIDTH, '─'))}`);
}

export function paragraph(text: string, style: Style = []): void {
  hanging('', 0, text, style);
}

export function field(label: string, text: string): void {
  hanging(paint('dim', label.padEnd(LABEL_COLUMNS)), LABEL_COLUMNS, text, []);
}

/** Never wrapped, so that it can be copied. */
export function pathField(label: string, path: string): void {
  console.log(paint('dim', label.padEnd(LABEL_COLUMNS)) + paint('cyan', oneLine(path)));
}

export interface Entry {
  mark: string;
  style: Style;
  text: string;
  /** Set in, and cut to one line. Other entries wrap. */
  detail?: boolean;
}

export function entry(elapsedMs: number, { mark, style, text, detail }: Entry): void {
  const time = `${(elapsedMs / 1000).toFixed(1)}s`.padStart(TIME_COLUMNS);
  const indent = detail ? '    ' : '  ';
  const head = `${paint('dim', time)}${indent}${paint(style, mark)} `;
  const columns = time.length + indent.length + 2;
  if (detail) console.log(head + cliTruncate(oneLine(text), WIDTH - columns));
  else hanging(head, columns, text, style);
}

/** Cells side by side after a short label. They share the width equally, and wrap. */
export function columns(label: string, cells: string[]): void {
  const width = Math.floor((WIDTH - TIME_COLUMNS) / cells.length) - 2;
  const wrapped = cells.map((cell) => wrapAnsi(cell, width, { hard: true }).split('\n'));
  for (let line = 0; wrapped.some((lines) => line < lines.length); line++) {
    const texts = wrapped.map((lines) => lines[line] ?? '').map((text) => text + ' '.repeat(width - stringWidth(text)));
    console.log([paint('dim', (line === 0 ? label : '').padStart(TIME_COLUMNS)), ...texts].join('  ').trimEnd());
  }
}

/** The first row is the header, and the first column holds the labels. */
export function table(rows: (string | number)[][]): void {
  const cells = rows.map((row) => row.map(String));
  const widthOf = (column: number): number => Math.max(...cells.map((row) => row[column]?.length ?? 0));
  for (const [index, row] of cells.entries()) {
    const padded = row.map((cell, column) => cell[column === 0 ? 'padEnd' : 'padStart'](widthOf(column)));
    console.log(paint(index === 0 ? 'bold' : [], `  ${padded.join('    ')}`));
  }
}
