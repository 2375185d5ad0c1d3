"use client";

import { ArrowDown } from "lucide-react";
import { Fragment, useEffect, useEffectEvent, useMemo, useRef, useState, type ReactNode, type RefObject } from "react";
import { useFormatFirst } from "@/components/markdown/format-budget";
import { formatCount } from "@/components/room/room-wording";
import { Button } from "@/components/ui/button";
import { LocalTime } from "@/components/ui/time";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { CorrectionView } from "@/server/coordination/object.types";
import type { MessageView } from "@/server/room/log/message.types";
import { CommentRunLine } from "./comment-line";
import { commentRunsIn, type CommentRun } from "./comment-runs";
import { LineBatch } from "./line-batch";
import { Scroller } from "./scroller";
import { TranscriptLine, type LineActions } from "./transcript-line";
import { describeLayout, toRows, toBatches, type Gap } from "./transcript-rows";

interface TranscriptProps {
  label: string;
  /** In order. A jump in `seq` means that lines are not loaded. */
  lines: MessageView[];
  scroller?: RefObject<Scroller | null>;
  /** Without actions, the lines have no links or buttons. */
  actions?: LineActions;
  markedSeq?: number;
  firstUnread?: number;
  corrections?: ReadonlyMap<number, CorrectionView[]>;
  gapRow?: (gap: Gap) => ReactNode;
  /** Called when a line arrives while the reader is at the end. */
  onFollow?: () => void;
  /** What follows the last line. */
  children?: ReactNode;
}

const utcDay = (timestamp: string): string => timestamp.slice(0, 10);
const localDay = (timestamp: string): string => new Date(timestamp).toDateString();

export function Transcript(props: TranscriptProps): ReactNode {
  const ownScroller = useRef<Scroller>(null);
  const { label, lines, scroller = ownScroller, actions, markedSeq, corrections, gapRow, onFollow, children } = props;
  const { firstUnread } = props;
  const hydrated = useHydrated();
  const batches = useMemo(() => toBatches(toRows(lines, hydrated ? localDay : utcDay)), [lines, hydrated]);
  const bySeq = useMemo(() => new Map(lines.map((line) => [line.seq, line])), [lines]);
  const runs = useMemo(() => commentRunsIn(lines), [lines]);
  const [toggled, setToggled] = useState<Record<number, boolean>>({});
  const isOpen = (run: CommentRun | undefined): boolean =>
    !run || run === runs.get(markedSeq ?? 0) || toggled[run.first] === true;
  const runLineAt = (seq: number, run = runs.get(seq)): ReactNode =>
    run?.first === seq && (
      <CommentRunLine run={run} isOpen={isOpen(run)} onToggle={() => setToggled({ ...toggled, [seq]: !isOpen(run) })} />
    );
  // The page opens at its newest lines.
  useFormatFirst(() => lines.flatMap(({ kind, content }) => (kind === "system" ? [] : content)).reverse());

  const lastSeq = lines.at(-1)?.seq ?? 0;
  // The last line when the reader left the bottom; null while they are there.
  const [leftAtSeq, setLeftAtSeq] = useState<number | null>(null);
  const unseen = lastSeq - (leftAtSeq ?? lastSeq);

  const follow = useEffectEvent(() => leftAtSeq === null && onFollow?.());
  useEffect(() => void follow(), [lastSeq]);

  return (
    <div className="relative flex min-h-0 grow flex-col">
      <Scroller
        ref={scroller}
        label={label}
        onAtBottomChange={(atBottom) => setLeftAtSeq((seq) => (atBottom ? null : (seq ?? lastSeq)))}
      >
        <div role="log" aria-label="Lines" aria-live={leftAtSeq === null ? "polite" : "off"}>
          {batches.map(([key, rows]) => (
            <LineBatch
              key={key}
              contents={
                describeLayout(rows, corrections, firstUnread) +
                rows.map(({ line }) => +isOpen(runs.get(line.seq))).join("")
              }
            >
              {rows.map(({ line, gapAbove, startsDay, startsTurn }) => (
                <Fragment key={line.seq}>
                  {gapAbove && gapRow?.(gapAbove)}
                  {startsDay && (
                    <LocalTime value={line.createdAt} format="day" className="eyebrow block pt-6 text-center" />
                  )}
                  {line.seq === firstUnread && (
                    <p className="eyebrow text-accent after:border-accent/50 flex items-center gap-3 pt-5 after:grow after:border-t print:hidden">
                      New since you last looked
                    </p>
                  )}
                  {runLineAt(line.seq)}
                  {isOpen(runs.get(line.seq)) && (
                    <TranscriptLine
                      line={line}
                      answered={line.replyTo ? bySeq.get(line.replyTo) : undefined}
                      startsTurn={startsTurn}
                      marked={line.seq === markedSeq}
                      actions={actions}
                      corrections={corrections?.get(line.seq)}
                    />
                  )}
                </Fragment>
              ))}
            </LineBatch>
          ))}
        </div>
        {children}
      </Scroller>
      {leftAtSeq !== null && (
        <Button
          size="sm"
          onClick={() => scroller.current?.scrollToEnd()}
          className="shadow-lifted hover:bg-accent absolute bottom-4 left-1/2 -translate-x-1/2 rounded-full px-3.5 print:hidden"
        >
          <ArrowDown aria-hidden />
          Jump to the latest{unseen > 0 && ` · ${formatCount(unseen)} new`}
        </Button>
      )}
    </div>
  );
}
