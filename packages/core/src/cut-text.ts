let graphemes: Intl.Segmenter | undefined;

/** At most `maxChars` of the start of a text, and not part of an emoji or of an accented letter. */
export function startOf(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  graphemes ??= new Intl.Segmenter();
  // Whether a character ends here depends on the next code point, and on nothing after it.
  return text.slice(0, graphemes.segment(text.slice(0, maxChars + 2)).containing(maxChars)?.index).toWellFormed();
}

/** A text that is too long keeps its start, and ends in `…`. */
export function cutText(text: string, maxChars: number): string {
  return text.length > maxChars ? `${startOf(text, maxChars - 1)}…` : text;
}
