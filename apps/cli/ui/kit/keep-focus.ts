/**
 * For `onFocusIn` of a scroller that draws only what is in view. A clicked link in it may be taken away at the next
 * scroll, and the focus would be lost with it.
 */
export function keepFocus(event: FocusEvent): void {
  (event.currentTarget as HTMLElement).focus({ preventScroll: true });
}
