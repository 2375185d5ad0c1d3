import {
  useDeferredValue,
  useEffect,
  useEffectEvent,
  useMemo,
  useReducer,
  useRef,
  useState,
  type ReactNode,
} from "react";
import { onDemand } from "@/components/api/on-demand";
import { mapSource } from "@/components/markdown/source-map";
import { cn } from "@/components/ui/cn";
import { mayDiscard } from "@/components/ui/typed-text";
import type { CommentView } from "@/server/comments/comment.types";
import type { DocumentView } from "@/server/documents/document.types";
import { outlineOf, type Clause } from "@/server/documents/outline/outline";
import type { RoomView } from "@/server/room/room.types";
import { CommentCard } from "./comment-card";
import type { Draft } from "./comment-forms";
import { CommentsFailure } from "./comments-failure";
import { highlight } from "./highlights";
import { Margin, type Anchored } from "./margin";
import { PickedSuggestions } from "./picked-suggestions";
import { ReviewBar, type BarProps } from "./review-bar";
import { mayAccept, ReviewContext, reviewReducer, START, type Jump, type Reviewer } from "./review-state";
import { SelectionMenu } from "./selection-menu";
import { ShownText, type Sheet } from "./shown-text";
import { isOpen, useComments } from "./use-comments";
import { useJump } from "./use-jump";
import { useWantedComment } from "./wanted-comment";

const NewCommentForm = onDemand(async () => (await import("./comment-forms")).NewCommentForm);

const PANEL = "bg-sheet shadow-lifted border-edge pointer-events-auto max-w-full rounded-xl border";

function anchorAll(comments: CommentView[], outline: Clause[]): Anchored[] {
  const starts = new Map(outline.map(({ name, start }) => [name, start]));
  const anchored = comments.map((comment) => {
    const start = starts.get(comment.clause ?? "") ?? 0;
    return { comment, anchor: comment.place ?? { start, end: start } };
  });
  return anchored.sort((one, other) => one.anchor.start - other.anchor.start);
}

interface ReviewProps extends Pick<BarProps, "reading" | "onRead" | "onGoToApproval"> {
  room: RoomView;
  shown: DocumentView;
  /** Null while the version is read in another way than as its text. */
  sheet: Sheet | null;
  reviewer?: Reviewer;
  onShowNewest: () => void;
}

/** The comments on the version that is shown, and the bar at its foot that leads through it. */
export function Review({ room, shown, sheet, reviewer, onShowNewest, ...barProps }: ReviewProps): ReactNode {
  const { roomId, participants } = room;
  const { version, text = "" } = shown;
  const map = useMemo(() => mapSource(text), [text]);
  const outline = useMemo(() => outlineOf(text), [text]);
  const query = useComments(version);
  // Many cards are rendered a few at a time, so that typing goes on meanwhile.
  const list = useDeferredValue(query.data ?? null, null);
  const [state, dispatch] = useReducer(reviewReducer, START);
  const { activeId, pinnedId, pickedIds, replyingTo } = state;
  const [draft, setDraft] = useState<Draft | null>(null);
  const dock = useRef<HTMLDivElement>(null);

  const { seatId, onWritten } = reviewer ?? {};
  const mayComment = Boolean(reviewer?.isSeated) && version === shown.currentVersion;
  const mayDecide = mayComment && Boolean(reviewer?.isParty);
  const listedVersion = list?.version ?? version;
  const presentIds = participants.flatMap(({ participantId, active }) => (active ? participantId : [])).join();
  const scope = useMemo(
    () => ({ roomId, version: listedVersion, seatId, onWritten, mayComment, mayDecide, presentIds, dispatch }),
    [roomId, listedVersion, seatId, onWritten, mayComment, mayDecide, presentIds],
  );

  const all = useMemo(() => anchorAll(list?.comments ?? [], outline), [list, outline]);
  const anchored = useMemo(
    () => all.filter(({ comment }) => isOpen(comment) || comment.id === activeId || replyingTo.includes(comment.id)),
    [all, activeId, replyingTo],
  );
  const comments = all.map(({ comment }) => comment);
  const acceptable = comments.filter((comment) => mayAccept(scope, comment));
  const picked = acceptable.filter(({ id }) => pickedIds.includes(id));
  const positions = new Map(comments.map(({ id }, index) => [id, index]));
  const isBefore = (one: string, other: string): boolean => (positions.get(one) ?? 0) < (positions.get(other) ?? 0);
  const placedSheet = listedVersion === version ? sheet : null;

  function jumpTo(jump: Jump): void {
    barProps.onRead("text");
    dispatch({ type: "jump", jump });
  }
  useJump(state.jump, placedSheet, map, anchored);

  const [wanted, setWanted] = useWantedComment();
  const showWanted = useEffectEvent((id: string) => {
    if (!positions.has(id)) onShowNewest();
    jumpTo({ to: "comment", id, block: "center", takesFocus: true });
    setWanted(undefined);
  });
  useEffect(() => {
    if (wanted) showWanted(wanted);
  }, [wanted]);

  useEffect(() => {
    if (sheet && draft?.map === map)
      return highlight("chosen-words", [new ShownText(sheet, map).rangeOf(draft.selected)]);
  }, [sheet, map, draft]);

  function begin(next: Draft): void {
    if (!mayDiscard(dock.current)) return;
    dispatch({ type: "activate", id: undefined });
    setDraft(next);
  }

  return (
    <ReviewContext value={scope}>
      <Margin
        {...{ map, anchored, activeId, pinnedId }}
        sheet={placedSheet}
        onWordsClick={(id) => jumpTo({ to: "comment", id, block: "nearest", takesFocus: true })}
      >
        {(comment) => (
          <CommentCard
            comment={comment}
            color={participants.find(({ participantId }) => participantId === comment.authorId)?.color}
            alternative={1 + comment.alternatives.filter((id) => isBefore(id, comment.id)).length}
            isActive={comment.id === activeId}
            isPicked={acceptable.length > 1 && mayAccept(scope, comment) ? pickedIds.includes(comment.id) : undefined}
            isReplying={replyingTo.includes(comment.id)}
          />
        )}
      </Margin>
      {sheet && mayComment && (
        <SelectionMenu
          {...{ sheet, map, version }}
          selectionActions={mayDecide ? reviewer?.selectionActions : undefined}
          onDraft={begin}
        />
      )}
      <div
        ref={dock}
        className="pointer-events-none sticky bottom-2 z-5 mt-4 flex flex-col items-end gap-2 empty:hidden print:hidden"
      >
        {query.error && (
          <div className={PANEL}>
            <CommentsFailure comments={query} />
          </div>
        )}
        {draft && (
          <div
            key={`${draft.selected.version} ${draft.selected.start} ${draft.selected.end} ${draft.suggests}`}
            className={cn(PANEL, "max-h-[70dvh] w-96 overflow-y-auto p-3")}
          >
            <NewCommentForm draft={draft} onClose={() => setDraft(null)} />
          </div>
        )}
        {picked.length > 0 && (
          <div className={cn(PANEL, "p-1.5")}>
            <PickedSuggestions picked={picked} />
          </div>
        )}
        <ReviewBar {...{ ...barProps, shown, sheet, map, outline, activeId }} anchored={all} onJump={jumpTo} />
      </div>
    </ReviewContext>
  );
}
