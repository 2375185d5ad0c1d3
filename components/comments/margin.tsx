import { useEffectEvent, useLayoutEffect, useRef, useState, type FocusEvent, type ReactNode } from "react";
import { createPortal } from "react-dom";
import type { SourceMap } from "@/components/markdown/source-map";
import type { CommentView, Place } from "@/server/comments/comment.types";
import { highlight } from "./highlights";
import { hasMargin, placeCards } from "./place-cards";
import { ShownText, type Sheet } from "./shown-text";
import { isOpen } from "./use-comments";

/** A comment and where it stands. One whose words are gone stands at the start of its clause. */
export interface Anchored {
  comment: CommentView;
  anchor: Place;
}

function Slot({
  id,
  slots,
  children,
}: {
  id: string;
  slots: Map<string, HTMLElement>;
  children: ReactNode;
}): ReactNode {
  const [slot] = useState(() => document.createElement("div"));
  useLayoutEffect(() => {
    slots.set(id, slot);
    return () => {
      slots.delete(id);
      slot.remove();
    };
  }, [id, slots, slot]);
  return createPortal(children, slot);
}

function isUnder(range: Range, { clientX: x, clientY: y }: MouseEvent): boolean {
  return [...range.getClientRects()].some((box) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom);
}

interface MarginProps {
  /** Null while the text is not shown, or the comments' places are still those of another version. */
  sheet: Sheet | null;
  map: SourceMap;
  /** In the order of the text. */
  anchored: Anchored[];
  activeId?: string;
  pinnedId?: string;
  onWordsClick: (id: string) => void;
  children: (comment: CommentView) => ReactNode;
}

/** Highlights the commented words, and keeps each comment's card beside or under them. */
export function Margin({ sheet, map, anchored, activeId, pinnedId, onWordsClick, children }: MarginProps): ReactNode {
  const [slots] = useState(() => new Map<string, HTMLElement>());
  const focused = useRef<Element>(null);
  const wordsClicked = useEffectEvent(onWordsClick);

  useLayoutEffect(() => {
    if (!sheet) return;
    const shown = new ShownText(sheet, map);
    const cards = anchored.flatMap(({ comment, anchor }) => {
      const slot = slots.get(comment.id);
      return slot ? { comment, slot, range: shown.rangeOf(anchor), isPinned: comment.id === pinnedId } : [];
    });
    const marked = cards.filter(({ comment }) => comment.place && isOpen(comment));
    const rangesOf = (some: typeof cards): Range[] => some.map(({ range }) => range);
    const highlights = [
      highlight("commented", rangesOf(marked)),
      highlight("chosen-words", rangesOf(marked.filter(({ comment }) => comment.id === activeId))),
    ];

    let [wasBeside, frame] = [hasMargin(sheet), 0];
    const place = (): void => {
      const held = focused.current;
      wasBeside = hasMargin(sheet);
      placeCards(sheet, cards);
      if (held instanceof HTMLElement && document.activeElement === document.body)
        held.focus({ preventScroll: !(held instanceof HTMLTextAreaElement) });
    };
    place();
    const observer = new ResizeObserver(() => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => (wasBeside || hasMargin(sheet)) && place());
    });
    for (const box of [sheet.text, ...cards.map(({ slot }) => slot)]) observer.observe(box);

    function onClick(event: MouseEvent): void {
      const isOnCard = event.target instanceof Element && event.target.closest("[data-comments], a");
      if (isOnCard || getSelection()?.isCollapsed === false) return;
      // Where several comments share words, each click goes on to the next.
      const ids = marked.filter(({ range }) => isUnder(range, event)).map(({ comment }) => comment.id);
      const next = ids[(ids.indexOf(activeId ?? "") + 1) % ids.length];
      if (next) wordsClicked(next);
    }
    sheet.text.addEventListener("click", onClick);
    return () => {
      sheet.text.removeEventListener("click", onClick);
      observer.disconnect();
      cancelAnimationFrame(frame);
      for (const end of highlights) end();
    };
  }, [sheet, map, anchored, activeId, pinnedId, slots]);

  /** A card that is moved, or taken out of the page with an old version, loses the focus and must get it back. */
  function forgetUnlessMoved({ target }: FocusEvent): void {
    queueMicrotask(() => {
      if (target.isConnected && target !== document.activeElement && target === focused.current) focused.current = null;
    });
  }

  return (
    <div hidden onFocus={({ target }) => (focused.current = target)} onBlur={forgetUnlessMoved}>
      {anchored.map(({ comment }) => (
        <Slot key={comment.id} id={comment.id} slots={slots}>
          {children(comment)}
        </Slot>
      ))}
    </div>
  );
}
