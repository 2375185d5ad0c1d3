import { ArrowDownToLine, FileDiff, ListTree, MessageSquarePlus, MessageSquareText } from "lucide-react";
import { useState, type ReactNode } from "react";
import { BarButton } from "@/components/document/bar-button";
import { isLong } from "@/components/document/long-document";
import { OutlineList } from "@/components/document/outline-list";
import { ChangeStepper, Stepper } from "@/components/document/stepper";
import type { Reading } from "@/components/document/version-words";
import type { SourceMap } from "@/components/markdown/source-map";
import { cn } from "@/components/ui/cn";
import { Dialog } from "@/components/ui/dialog";
import type { DocumentView } from "@/server/documents/document.types";
import type { Clause } from "@/server/documents/outline/outline";
import { CommentList } from "./comment-list";
import { FindWords } from "./find-words";
import type { Anchored } from "./margin";
import { useReview, type Jump } from "./review-state";
import { ShownText, type Sheet } from "./shown-text";
import { isOpen } from "./use-comments";

/** A clause counts as reached once it has scrolled to this height, in pixels. */
const READING_LINE = 200;

export interface BarProps {
  shown: DocumentView;
  sheet: Sheet | null;
  map: SourceMap;
  outline: Clause[];
  /** Every comment, in the order of the text. */
  anchored: Anchored[];
  activeId: string | undefined;
  reading: Reading;
  onRead: (reading: Reading) => void;
  onJump: (jump: Jump) => void;
  /** Set while the reader has this version to approve. */
  onGoToApproval?: () => void;
}

/** The ways through a document: its outline, its changes, its comments and its approval. */
export function ReviewBar(props: BarProps): ReactNode {
  const { shown, sheet, map, outline, anchored, activeId, reading, onRead, onJump, onGoToApproval } = props;
  const { mayComment } = useReview();
  const [dialog, setDialog] = useState<"outline" | "comments" | "find" | null>(null);
  const [reached, setReached] = useState<Clause>();
  const isLongText = isLong(shown);
  if (!isLongText && anchored.length === 0 && !mayComment) return null;

  const comments = anchored.map(({ comment }) => comment);
  const open = comments.filter(isOpen);
  const close = (): void => setDialog(null);
  function jumpTo(jump: Jump): void {
    close();
    onJump(jump);
  }

  /** The last of the items whose place the reader has scrolled past. */
  function lastPassed<Item>(items: Item[], startOf: (item: Item) => number): Item | undefined {
    const text = sheet && new ShownText(sheet, map);
    const topOf = (start: number): number =>
      text?.rangeOf({ start, end: start }).getBoundingClientRect().top ?? Infinity;
    return items.findLast((item) => topOf(startOf(item)) < READING_LINE);
  }

  function step(by: 1 | -1): void {
    const active = anchored.find(({ comment }) => comment.id === activeId);
    const from = active ?? lastPassed(anchored, ({ anchor }) => anchor.start);
    const at = from ? anchored.indexOf(from) : -1;
    const inTurn = [...comments.slice(at + 1), ...comments.slice(0, at + 1)].filter(isOpen);
    const next = by === 1 ? inTurn[0] : (inTurn.findLast(({ id }) => id !== activeId) ?? inTurn[0]);
    if (next) onJump({ to: "comment", id: next.id, block: "center", takesFocus: false });
  }

  function openOutline(): void {
    setReached(lastPassed(outline, ({ start }) => start));
    setDialog("outline");
  }

  const position = open.findIndex(({ id }) => id === activeId) + 1;
  const isBare = !isLongText && comments.length === 0;
  return (
    <div className="@container/bar flex w-full justify-center">
      <div
        role="group"
        aria-label="Ways through the document"
        className={cn(
          "bg-sheet pointer-events-auto flex flex-wrap items-center justify-center rounded-xl @lg/bar:gap-x-1",
          isBare ? "ms-auto bg-transparent" : "shadow-lifted border-edge border p-1",
        )}
      >
        {isLongText && outline.length > 1 && <BarButton icon={ListTree} label="Outline" onClick={openOutline} />}
        {isLongText && shown.currentVersion > 1 && (
          <BarButton
            icon={FileDiff}
            label="Changes"
            aria-pressed={reading === "changes"}
            onClick={() => onRead(reading === "changes" ? "text" : "changes")}
          />
        )}
        {reading === "changes" && isLongText ? (
          <ChangeStepper />
        ) : (
          comments.length > 0 && (
            <Stepper noun="comment" isEmpty={open.length === 0} onStep={step}>
              <BarButton icon={MessageSquareText} label="Comments" onClick={() => setDialog("comments")}>
                {position > 0 ? `${position}/${open.length}` : open.length}
              </BarButton>
            </Stepper>
          )
        )}
        {mayComment && (
          <BarButton
            icon={MessageSquarePlus}
            label="Add a comment"
            showsLabel={isBare || undefined}
            onClick={() => setDialog("find")}
          />
        )}
        {isLongText && onGoToApproval && (
          <BarButton
            icon={ArrowDownToLine}
            label="Go to Approve"
            variant="primary"
            onClick={onGoToApproval}
            className="ms-1"
          >
            <span aria-hidden className="@xl/bar:hidden">
              Approve
            </span>
          </BarButton>
        )}
        <Dialog open={dialog === "outline"} onClose={close} title="Outline" placement="drawer">
          <OutlineList
            {...{ outline, reached }}
            commented={anchored.flatMap(({ comment, anchor }) => (isOpen(comment) ? anchor.start : []))}
            onChoose={({ start }) => jumpTo({ to: "clause", place: { start, end: start } })}
          />
        </Dialog>
        <Dialog open={dialog === "comments"} onClose={close} title="Comments" placement="drawer">
          <CommentList
            comments={comments}
            onShow={(id) => jumpTo({ to: "comment", id, block: "center", takesFocus: true })}
            onClose={close}
          />
        </Dialog>
        <Dialog
          open={dialog === "find"}
          onClose={close}
          title="Add a comment"
          description="Select words in the text to comment on them or to suggest others. Or type the words here."
        >
          <FindWords {...{ map, outline }} onFound={(place) => jumpTo({ to: "words", place })} />
        </Dialog>
      </div>
    </div>
  );
}
