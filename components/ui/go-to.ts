const OWN_MOVES = ["wheel", "pointerdown", "keydown"];

/**
 * Scrolls to an element and gives it the focus. Things that load later, such as comments, would push it away, so it is
 * kept in view until the person does something else.
 */
export function goTo(element: HTMLElement | null): void {
  if (!element) return;
  const show = (): void => element.scrollIntoView({ block: "center" });
  show();
  element.focus({ preventScroll: true });
  const observer = new ResizeObserver(show);
  observer.observe(element.closest("section") ?? element);
  const listening = new AbortController();
  function stop(): void {
    observer.disconnect();
    listening.abort();
  }
  for (const move of OWN_MOVES)
    addEventListener(move, stop, { signal: listening.signal, capture: true, passive: true });
  element.addEventListener("blur", stop, { signal: listening.signal });
}
