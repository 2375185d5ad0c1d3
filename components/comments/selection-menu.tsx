import { MessageSquarePlus, Replace } from "lucide-react";
import { useEffect, useLayoutEffect, useRef, useState, type ReactNode } from "react";
import { createPortal } from "react-dom";
import type { SourceMap } from "@/components/markdown/source-map";
import { formatCount } from "@/components/room/room-wording";
import { COMMENT_LIMITS } from "@/server/comments/limits";
import type { Draft } from "./comment-forms";
import type { Reviewer } from "./review-state";
import { selectedWordsAt, type SelectedWords } from "./selected-words";
import { SelectionAction } from "./selection-action";
import { ShownText, type Sheet } from "./shown-text";

/** A selection changes many times while it is dragged. The menu waits until it rests. */
const REST_MS = 150;

interface Selection {
  selected: SelectedWords;
  range: Range;
  /** Whether the focus was in the text, as it is after a search for words. */
  takesFocus: boolean;
}

function readSelection(sheet: Sheet, map: SourceMap, version: number): Selection | null {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return null;
  if (!sheet.text.contains(selection.anchorNode) && !sheet.text.contains(selection.focusNode)) return null;
  // Firefox selects the cells of a table, and the words around a comment, as several ranges.
  const [whole, last] = [selection.getRangeAt(0).cloneRange(), selection.getRangeAt(selection.rangeCount - 1)];
  whole.setEnd(last.endContainer, last.endOffset);
  const shown = new ShownText(sheet, map);
  const place = shown.placeOf(whole);
  const takesFocus = sheet.frame === document.activeElement;
  return place && { selected: selectedWordsAt(map, place, version), range: shown.rangeOf(place), takesFocus };
}

function useSelection(sheet: Sheet, map: SourceMap, version: number): Selection | null {
  const [selection, setSelection] = useState<Selection | null>(null);
  useEffect(() => {
    const listening = new AbortController();
    let [timer, isDragging] = [0, false];
    function readSoon(): void {
      clearTimeout(timer);
      timer = window.setTimeout(() => setSelection(isDragging ? null : readSelection(sheet, map, version)), REST_MS);
    }
    function endDrag(): void {
      if (isDragging) readSoon();
      isDragging = false;
    }
    sheet.text.addEventListener("mousedown", ({ button }) => (isDragging = button === 0), listening);
    for (const type of ["mouseup", "dragend", "contextmenu"]) addEventListener(type, endDrag, listening);
    document.addEventListener("selectionchange", readSoon, listening);
    readSoon();
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, [sheet, map, version]);
  return selection?.selected.version === version ? selection : null;
}

interface SelectionMenuProps extends Pick<Reviewer, "selectionActions"> {
  sheet: Sheet;
  map: SourceMap;
  version: number;
  onDraft: (draft: Draft) => void;
}

/** What can be done with the selected words. It stands under them, since a phone's own menu stands above. */
export function SelectionMenu({ sheet, map, version, selectionActions, onDraft }: SelectionMenuProps): ReactNode {
  const selection = useSelection(sheet, map, version);
  const menu = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const element = menu.current;
    const line = [...(selection?.range.getClientRects() ?? [])].at(-1);
    if (!element || !line) return;
    const frame = sheet.frame.getBoundingClientRect();
    const centred = (line.left + line.right - element.offsetWidth) / 2 - frame.left;
    element.style.left = `${Math.max(0, Math.min(centred, frame.width - element.offsetWidth))}px`;
    element.style.top = `${line.bottom - frame.top}px`;

    const focus = (): void => element.querySelector("button")?.focus();
    if (selection?.takesFocus) focus();
    // Word and Google Docs have the same shortcut.
    const onKey = ({ code, altKey, ctrlKey, metaKey }: KeyboardEvent): unknown =>
      code === "KeyM" && altKey && (ctrlKey || metaKey) && focus();
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [selection, sheet]);

  if (!selection) return null;
  const { selected } = selection;
  const done = (): void => getSelection()?.removeAllRanges();
  function begin(suggests: boolean): void {
    done();
    onDraft({ selected, map, suggests });
  }

  return createPortal(
    <div
      ref={menu}
      role="group"
      aria-label="Selected words"
      // A press would otherwise end the selection before the click.
      onMouseDown={(event) => event.preventDefault()}
      onKeyDown={({ key }) => key === "Escape" && done()}
      className="bg-sheet shadow-lifted border-edge absolute z-6 mt-2 flex w-max max-w-full flex-wrap rounded-lg border p-1 select-none print:hidden pointer-coarse:mt-7"
    >
      {Array.from(selected.quote).length > COMMENT_LIMITS.quoteCharacters ? (
        <p className="text-muted px-2 py-1 text-xs">
          To comment, select at most {formatCount(COMMENT_LIMITS.quoteCharacters)} characters.
        </p>
      ) : (
        <>
          <SelectionAction icon={MessageSquarePlus} label="Comment" onClick={() => begin(false)} />
          <SelectionAction icon={Replace} label="Suggest" onClick={() => begin(true)} />
          {selectionActions?.(selected, done)}
        </>
      )}
    </div>,
    sheet.frame,
  );
}
