"use client";

import { ArrowDown } from "lucide-react";
import {
  Fragment,
  use,
  useCallback,
  useEffect,
  useEffectEvent,
  useMemo,
  useState,
  type Dispatch,
  type ReactNode,
  type RefObject,
} from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { RecordContext } from "@/components/coordination/record-context";
import { formatCount } from "@/components/room/room-wording";
import { Button } from "@/components/ui/button";
import { LocalTime } from "@/components/ui/time";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { MessageView } from "@/server/room/message.types";
import type { RoomRef } from "@/server/room/access";
import { GapRow } from "./gap-row";
import { Scroller } from "./scroller";
import { Sheaf } from "./sheaf";
import { TranscriptLine } from "./transcript-line";
import { describeLayout, toRows, toSheaves } from "./transcript-rows";
import type { TranscriptAction } from "./transcript-state";
import { useMarkedLine } from "./use-marked-line";

/** A page left open on a busy room lets go of its oldest lines, which can be loaded again. */
const FOLLOWED_LINES = 500;

interface TranscriptProps {
  roomRef: RoomRef;
  lines: MessageView[];
  dispatch: Dispatch<TranscriptAction>;
  scroller: RefObject<Scroller | null>;
  /** The line to open at, instead of the end. */
  focusSeq?: number;
  /** For a page whose own address must not give way to a clicked line’s, such as the manage link. */
  keepsAddress?: boolean;
  onReply?: (line: MessageView) => void;
  /** What follows the last line. */
  children: ReactNode;
}

const utcDay = (timestamp: string): string => timestamp.slice(0, 10);
const localDay = (timestamp: string): string => new Date(timestamp).toDateString();

export function Transcript({
  roomRef,
  lines,
  dispatch,
  scroller,
  focusSeq,
  keepsAddress,
  onReply,
  children,
}: TranscriptProps): ReactNode {
  const onLines = (loaded: MessageView[]): void => dispatch({ type: "lines", lines: loaded });
  const { markedSeq, mark, error } = useMarkedLine({ roomRef, initialSeq: focusSeq, onLines });
  const markLine = useCallback(
    (seq: number, permalink: string) => {
      if (!keepsAddress) history.replaceState(null, "", permalink);
      mark(seq);
    },
    [keepsAddress, mark],
  );

  const record = use(RecordContext);
  const corrections = record?.correctionsBySeq;
  const hydrated = useHydrated();
  const sheaves = useMemo(() => toSheaves(toRows(lines, hydrated ? localDay : utcDay)), [lines, hydrated]);
  const bySeq = useMemo(() => new Map(lines.map((line) => [line.seq, line])), [lines]);

  const lastSeq = lines.at(-1)?.seq ?? 0;
  // The last line when the reader left the bottom; null while they are there.
  const [leftAtSeq, setLeftAtSeq] = useState<number | null>(null);
  const unseen = lastSeq - (leftAtSeq ?? lastSeq);

  const trim = useEffectEvent(() => {
    if (leftAtSeq === null && lines.length > FOLLOWED_LINES) dispatch({ type: "trim", keep: FOLLOWED_LINES });
  });
  useEffect(() => trim(), [lastSeq]);

  return (
    <div className="relative flex min-h-0 grow flex-col">
      <Scroller
        ref={scroller}
        label="Transcript"
        onAtBottomChange={(atBottom) => setLeftAtSeq((seq) => (atBottom ? null : (seq ?? lastSeq)))}
      >
        <div role="log" aria-label="Lines" aria-live={leftAtSeq === null ? "polite" : "off"}>
          {sheaves.map(([key, rows]) => (
            <Sheaf key={key} contents={describeLayout(rows, corrections)}>
              {rows.map(({ line, gapAbove, startsDay, startsTurn }) => (
                <Fragment key={line.seq}>
                  {gapAbove && <GapRow roomRef={roomRef} gap={gapAbove} onLines={onLines} />}
                  {startsDay && (
                    <LocalTime value={line.createdAt} format="day" className="eyebrow block pt-6 text-center" />
                  )}
                  <TranscriptLine
                    roomId={roomRef.roomId}
                    line={line}
                    answered={line.replyTo ? bySeq.get(line.replyTo) : undefined}
                    startsTurn={startsTurn}
                    marked={line.seq === markedSeq}
                    onMark={markLine}
                    onReply={onReply}
                    corrections={corrections?.get(line.seq)}
                    onCite={record?.voice ? record.openForm : undefined}
                  />
                </Fragment>
              ))}
            </Sheaf>
          ))}
        </div>
        {children}
      </Scroller>
      <FailureNotice error={error} className="my-2" />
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
