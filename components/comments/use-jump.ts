import { useEffect, useRef } from "react";
import type { SourceMap } from "@/components/markdown/source-map";
import type { Jump } from "./review-state";
import { ShownText, type Sheet } from "./shown-text";

/** A paragraph can be taller than the screen, and a range cannot scroll, so an element stands in for its first line. */
function scrollTo({ frame }: Sheet, range: Range, block: ScrollLogicalPosition): void {
  const standIn = frame.appendChild(document.createElement("div"));
  standIn.className = "absolute scroll-mt-20";
  standIn.style.top = `${range.getBoundingClientRect().top - frame.getBoundingClientRect().top}px`;
  standIn.scrollIntoView({ block });
  standIn.remove();
}

/** Returns false if the comment is not on the page yet. */
function carryOut(jump: Jump, sheet: Sheet, map: SourceMap): boolean {
  if (jump.to === "comment") {
    const card = sheet.frame.querySelector<HTMLElement>(`[data-comment="${CSS.escape(jump.id)}"]`);
    card?.scrollIntoView({ block: jump.block });
    if (jump.takesFocus) card?.focus({ preventScroll: true });
    return card !== null;
  }
  const range = new ShownText(sheet, map).rangeOf(jump.place);
  scrollTo(sheet, range, jump.to === "clause" ? "start" : "center");
  sheet.frame.focus({ preventScroll: true });
  if (jump.to === "clause") range.collapse(true);
  // The Tab key goes on from the selection, also from an empty one.
  getSelection()?.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
  return true;
}

/** Scrolls once for each jump, as soon as the text is shown. `cards` changes whenever the cards on the page do. */
export function useJump(jump: Jump | undefined, sheet: Sheet | null, map: SourceMap, cards: unknown): void {
  const done = useRef<Jump>(undefined);
  useEffect(() => {
    if (!jump || !sheet || done.current === jump) return;
    // By the next frame, a dialog has closed and the page has brought the document to the front.
    const frame = requestAnimationFrame(() => {
      if (carryOut(jump, sheet, map)) done.current = jump;
    });
    return () => cancelAnimationFrame(frame);
  }, [jump, sheet, map, cards]);
}
