import type { Losses } from "@/server/contracts/blocks/losses";
import type { Declarations } from "./css";

const NO_TEXT = ["script", "noscript", "template", "title", "xml", "select", "textarea", "button"];
const PICTURES = ["img", "svg", "canvas", "video", "object", "embed", "iframe"];
const COMMENTS = ".msocomanchor, .msocomoff, .MsoCommentText, a.comment-indicator, comment";
/** Word and Word online mark a tracked deletion so. Any other `<del>` is text that is struck through. */
const DELETIONS = "del[cite], del[datetime], .msoDel, .TrackChangeTextDeletion";

/** Whether an element has no place in the text. If a reader would miss it, it is noted as a loss. */
export function isLeftOut(element: Element, css: Declarations, losses: Losses): boolean {
  const { localName } = element;
  if (PICTURES.includes(localName)) {
    // Google Docs draws the box of a checklist's item, whose state the item itself gives.
    if (!element.closest("li[aria-checked]")) losses.note("picture", element.getAttribute("alt") ?? "");
  } else if (element.matches(COMMENTS) || css["mso-element"] === "comment-list") losses.note("comment");
  else if (element.matches(DELETIONS)) {
    losses.note("trackedChange");
    losses.note("deleted", element.textContent);
  } else if (css.display === "none" || css["mso-hide"] === "all") {
    if (element.textContent.trim()) losses.note("hidden", element.textContent);
  } else if (!NO_TEXT.includes(localName)) {
    if (localName === "ins") losses.note("trackedChange");
    return false;
  }
  return true;
}

/** Word and LibreOffice link a footnote's mark to the note, and the note's mark back to the text. */
export function noteLabelOf(href: string, mark: string): string | undefined {
  const found = /#(?:_(?:ftn|edn)(ref)?\d+|sd(?:foot|end)note\d+(?:sym|(anc)))$/.exec(href);
  return found ? `[^${mark.replace(/[[\]\s]/g, "")}]${(found[1] ?? found[2]) ? ": " : ""}` : undefined;
}
