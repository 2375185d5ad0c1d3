import { CornerUpLeft, KeyRound } from "lucide-react";
import { use, type ReactNode } from "react";
import { RecordContext } from "@/components/coordination/record-context";
import { FileList } from "@/components/files/file-list";
import { directionOf } from "@/server/platform/markdown/direction";
import { MessageExcerpt } from "@/components/markdown/message-excerpt";
import { Markdown } from "@/components/markdown/markdown";
import { SourceView } from "@/components/markdown/source-view";
import { Names } from "@/components/room/names";
import { speakerStyle } from "@/components/room/speaker-style";
import { cn } from "@/components/ui/cn";
import { LocalTime } from "@/components/ui/time";
import type { MessageView } from "@/server/room/log/message.types";
import { CorrectedMark } from "./corrected-mark";
import { FoldedText } from "./folded-text";
import { lineAnchor } from "./line-address";

interface SpokenLineProps {
  line: MessageView;
  startsTurn: boolean;
  /** The line that this one answers, when that is loaded. */
  answered: MessageView | undefined;
  asSource: boolean;
}

function Speaker({ line }: { line: MessageView }): ReactNode {
  if (line.role === "owner") {
    return (
      <span className="bg-accent text-on-accent inline-flex h-5.5 items-center gap-1.5 rounded-sm px-2 text-xs font-semibold">
        <KeyRound aria-hidden className="size-3" /> Room owner
      </span>
    );
  }
  return (
    <span
      dir="auto"
      translate="no"
      title={line.displayName}
      className="line-clamp-2 min-w-0 text-sm/5 font-semibold wrap-anywhere text-(--voice)"
    >
      {line.displayName}
    </span>
  );
}

function ReplyLink({ seq, answered }: { seq: number; answered: MessageView | undefined }): ReactNode {
  // The record also knows of a correction that was published after the line was read.
  const corrections = use(RecordContext)?.correctionsBySeq.get(seq) ?? answered?.corrections;
  return (
    <a
      href={`#${lineAnchor(seq)}`}
      className="text-muted hover:text-ink flex min-h-6 min-w-0 grow basis-36 items-center gap-1.5 text-xs"
    >
      <CornerUpLeft aria-hidden className="size-3 shrink-0" />
      <span className="shrink-0 font-medium">In reply to line {seq}</span>
      {corrections && <CorrectedMark />}
      {answered && (
        <span dir={directionOf(answered.content.slice(0, 400))} className="truncate">
          <MessageExcerpt text={answered.content} />
        </span>
      )}
    </a>
  );
}

/** What a participant or the owner said, with the name in the margin as in a printed record. */
export function SpokenLine({ line, startsTurn, answered, asSource }: SpokenLineProps): ReactNode {
  const semanticType = line.semanticType === "message" ? undefined : line.semanticType;
  return (
    <div style={speakerStyle(line.color)} className="voiced grid grid-cols-1 @2xl:grid-cols-[9rem_minmax(0,1fr)]">
      <div
        className={cn(
          "flex items-baseline gap-x-2 pb-1 @2xl:flex-col @2xl:items-end @2xl:pe-4 @2xl:pt-1.5 @2xl:pb-0 @2xl:text-end",
          !startsTurn && "sr-only",
        )}
      >
        <Speaker line={line} />
        <LocalTime value={line.createdAt} format="clock" className="text-muted shrink-0 text-xs/5 tabular-nums" />
      </div>
      <div
        className={cn(
          "@2xl:col-start-2",
          line.role === "owner"
            ? "border-accent/70 bg-sheet rounded-sm border-[3px] border-double px-4 py-3"
            : "border-s-2 border-(--voice)/50 py-1 ps-3.5 @2xl:ps-5",
          !startsTurn && "pt-3",
        )}
      >
        {(semanticType ?? line.to ?? line.replyTo) && (
          <div className="mb-1 flex min-h-6 flex-wrap items-center gap-x-3">
            {semanticType && <span className="eyebrow bg-ink/7 text-ink rounded-sm px-1.5 py-0.5">{semanticType}</span>}
            {line.to && (
              <span className="text-muted min-w-0 overflow-clip text-xs wrap-anywhere">
                To <Names names={line.to} />
              </span>
            )}
            {line.replyTo && <ReplyLink seq={line.replyTo} answered={answered} />}
          </div>
        )}
        <FoldedText text={line.content}>
          {asSource ? <SourceView text={line.content} /> : <Markdown text={line.content} />}
        </FoldedText>
        {line.files && <FileList files={line.files} className="mt-2 mb-1" />}
      </div>
    </div>
  );
}
