import { NotebookPen, Reply } from "lucide-react";
import { memo, useState, type MouseEvent, type ReactNode } from "react";
import { CorrectionNote } from "@/components/coordination/correction-note";
import type { FormStart } from "@/components/coordination/record-context";
import { directionOf } from "@/server/platform/markdown/direction";
import { SourceToggle } from "@/components/markdown/source-view";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import type { CorrectionView } from "@/server/coordination/object.types";
import type { MessageView } from "@/server/room/log/message.types";
import { CorrectedMark } from "./corrected-mark";
import { lineAnchor } from "./line-address";
import { SpokenLine } from "./spoken-line";
import { SystemLine } from "./system-line";

export interface LineActions {
  roomId: string;
  onMark: (seq: number, permalink: string) => void;
  onReply: ((line: MessageView) => void) | undefined;
  onCite: ((start: FormStart) => void) | undefined;
}

interface TranscriptLineProps {
  line: MessageView;
  answered: MessageView | undefined;
  startsTurn: boolean;
  marked: boolean;
  corrections: CorrectionView[] | undefined;
  actions: LineActions | undefined;
}

const LINE_BUTTON =
  "size-6 group-focus-within/line:opacity-100 group-hover/line:opacity-100 print:hidden pointer-fine:opacity-0";

export const TranscriptLine = memo(function TranscriptLine(props: TranscriptLineProps): ReactNode {
  const { line, answered, startsTurn, marked, corrections, actions } = props;
  const { onReply, onCite } = actions ?? {};
  const permalink = `/${actions?.roomId}/messages/${line.id}`;
  const system = line.role === "system";
  const [asSource, setAsSource] = useState(false);

  function showPermalink(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    // The line is already here, so only the address needs to change.
    event.preventDefault();
    actions?.onMark(line.seq, permalink);
  }

  return (
    <article
      id={actions && lineAnchor(line.seq)}
      data-seq={line.seq}
      data-role={line.role}
      aria-current={marked ? "location" : undefined}
      tabIndex={-1}
      className={cn(
        "group/line relative scroll-mt-16 rounded-md outline-none",
        actions && "pe-8 @2xl:pe-26",
        startsTurn && "mt-5",
        // On a phone the buttons stand under the number, and a one-line message must make room for them.
        actions &&
          !system &&
          (onReply && onCite ? "@max-2xl:min-h-27" : (onReply ?? onCite) ? "@max-2xl:min-h-21" : "@max-2xl:min-h-15"),
        marked && "bg-caution-wash/70",
      )}
    >
      {system ? (
        <SystemLine line={line} />
      ) : (
        <SpokenLine line={line} startsTurn={startsTurn} answered={answered} asSource={asSource} />
      )}
      {corrections?.map((correction) => (
        <div key={correction.correction_id} className="pt-2 @2xl:ms-36">
          <CorrectionNote correction={correction} />
        </div>
      ))}
      {/* A page without the coordination record, such as a seat's, has only what came with the line. */}
      {!corrections &&
        line.corrections?.map(({ revision, by, text }) => (
          <p
            key={revision}
            role="note"
            aria-label="Correction"
            className="pt-2 text-sm wrap-anywhere whitespace-pre-wrap @2xl:ms-36"
          >
            <CorrectedMark /> by <bdi translate="no">{by}</bdi>: <bdi dir={directionOf(text)}>{text}</bdi>
          </p>
        ))}
      <div
        className={cn(
          "absolute end-0 top-0.5 flex flex-col items-end @2xl:flex-row-reverse",
          !system && (startsTurn ? "-top-0.5 @2xl:top-1" : "top-3"),
        )}
      >
        {actions && (
          <a
            href={permalink}
            onClick={showPermalink}
            aria-label={`Link to line ${line.seq}`}
            className="text-muted hover:text-accent min-w-7 rounded-sm px-1 text-end text-[0.6875rem]/6 tabular-nums hover:underline"
          >
            {line.seq}
          </a>
        )}
        {onReply && !system && (
          <Button
            variant="ghost"
            size="icon"
            aria-label={`Reply to line ${line.seq}`}
            onClick={() => onReply(line)}
            className={LINE_BUTTON}
          >
            <Reply aria-hidden />
          </Button>
        )}
        {onCite && !system && (
          <Button
            variant="ghost"
            size="icon"
            aria-label={`Add to the record from line ${line.seq}`}
            title="Propose, correct or dispute"
            onClick={() => onCite({ line })}
            className={LINE_BUTTON}
          >
            <NotebookPen aria-hidden />
          </Button>
        )}
        {actions && !system && (
          <SourceToggle
            pressed={asSource}
            onChange={setAsSource}
            label={`Source of line ${line.seq}`}
            className={LINE_BUTTON}
          />
        )}
      </div>
    </article>
  );
});
