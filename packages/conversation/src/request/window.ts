// How much a model can read: from the catalogue, or from its refusal.

/** The share of a window that a request may fill, as sizes are only estimates. */
export const FILL = 0.9;

const NUMBER = String.raw`(\d{1,3}(?:,\d{3})+|\d{3,})`;
const STATED = [
  String.raw`> ?${NUMBER}(?: tokens)?(?: maximum|\b)`,
  String.raw`\[1, ?${NUMBER}\]`,
  `${NUMBER}(?: tokens?)? (?:maximum|limit|context)`,
  String.raw`(?:maximum|limit|context (?:size|length|window)|allowed)[^\d.]{0,40}${NUMBER}`,
].map((pattern) => new RegExp(pattern, 'i'));

const toNumber = (digits: string): number => Number(digits.replaceAll(',', ''));

/** The window that a refusal names, and the size of the request as the provider counted it. */
export function readOverflow(message: string): { window?: number; counted?: number } {
  const text = message.replace(/^(?:HTTP )?\d{3}\b|\(request id.*/gi, '');
  const stated = STATED.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
  if (!stated || !/token|context|length/i.test(text) || /bytes|characters/i.test(text)) return {};
  const window = toNumber(stated);
  const numbers = [...text.matchAll(new RegExp(String.raw`\b${NUMBER}\b`, 'g'))].map(([digits]) => toNumber(digits));
  return { window, counted: numbers.find((number) => number > window && number < window * 1000) };
}

/** The size to try after a request of `sent` tokens, by our own estimate, was refused. */
export function limitAfter(message: string, sent: number, refusals: number): number {
  const { window, counted } = readOverflow(message);
  const fitting = window && (counted ? (sent * window) / counted : window < sent && window);
  // A second refusal shows that the first guess was wrong, as when the provider also counts the room for its answer.
  return Math.floor(fitting ? Math.min(fitting * FILL, refusals > 1 ? sent * 0.7 : sent) : sent / 2);
}

/** The size that leaves a reply twice what it had, within the usual margin and half of the window. */
export function limitWithRoom({ input, output }: { input: number; output: number }, sent: number): number {
  const window = input + output;
  const room = Math.min(Math.max(2 * output, window * (1 - FILL)), window / 2);
  return Math.floor((sent * (window - room)) / input);
}

/** The window of a model that the price catalogue knows. */
export async function listedWindow(model: string, providerId: string | undefined): Promise<number | undefined> {
  // The data is a megabyte of code, so it is loaded by the first long conversation.
  const { calcPrice } = await import('@pydantic/genai-prices');
  return calcPrice({}, model.replace(/^.*\//, ''), { providerId })?.model.context_window;
}
