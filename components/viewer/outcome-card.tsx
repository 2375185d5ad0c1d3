import { FileText } from "lucide-react";
import type { ReactNode } from "react";
import { Markdown } from "@/components/markdown/markdown";
import { PdfDownload } from "@/components/pdf/pdf-download";
import { Names } from "@/components/room/names";
import { closingVotersOf, describeClosing, isAgreed } from "@/components/room/room-wording";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { useLandmark } from "@/components/ui/landmark";
import { LocalTime } from "@/components/ui/time";
import type { RoomView } from "@/server/room/room.types";
import { VoteSummaries } from "./vote-summaries";

function AgreedVersion({ room, onRead }: OutcomeCardProps): ReactNode {
  const { roomId, agreedBy, agreedVersion = 0, documentVersion = 0 } = room;
  return (
    <div className="mt-4 flex flex-col gap-3">
      <p className="overflow-clip font-serif text-lg/snug wrap-anywhere">
        <Names names={agreedBy} /> approved version {agreedVersion} of the document.
        {documentVersion > agreedVersion && ` Version ${documentVersion} is an amendment that is not agreed.`}
      </p>
      <PdfDownload key={agreedVersion} ask={({ pdf }) => pdf.get.query({ roomId, version: agreedVersion })}>
        {onRead && (
          <Button variant="secondary" size="sm" onClick={onRead}>
            <FileText aria-hidden /> Read the document
          </Button>
        )}
      </PdfDownload>
    </div>
  );
}

function ClosingWords({ words, by }: { words: string; by: string[] }): ReactNode {
  return (
    <figure className="border-edge/50 mt-4 border-s-2 ps-4">
      <figcaption className="text-muted overflow-clip text-xs/5 wrap-anywhere">
        In the words of {by.length > 0 ? <Names names={by} /> : "the last to vote"}, which bind nobody:
      </figcaption>
      <Markdown text={words} isDocument />
    </figure>
  );
}

interface OutcomeCardProps {
  room: RoomView;
  /** Brings the document into view. */
  onRead?: () => void;
}

/** Says how a room ended, or what was agreed in it. */
export function OutcomeCard({ room, onRead }: OutcomeCardProps): ReactNode {
  const landmark = useLandmark("Outcome");
  const agreed = isAgreed(room);
  const closingWords = agreed ? null : room.agreement;
  // The voters behind the closing words are named above them, so they are listed again only if they gave a reason.
  const summaries = room.closeVote.summaries.filter(
    ({ summary, standing, reason }) => summary !== closingWords || !standing || reason,
  );
  return (
    <Card
      role="region"
      aria-label={landmark}
      className={cn("rounded-md sm:p-7", agreed && "outline-accent/35 outline outline-offset-[-6px]")}
    >
      <h2 className={cn("font-serif text-2xl/7 italic", agreed && "text-accent")}>
        {agreed ? "It was agreed" : "The room closed without an agreement"}
      </h2>
      <p className="text-muted mt-1 text-xs">
        {room.status === "open" ? "The room is still open" : describeClosing(room)}
        {room.closedAt && (
          <>
            {" · "}
            <LocalTime value={room.closedAt} />
          </>
        )}
      </p>
      {agreed && <AgreedVersion room={room} onRead={onRead} />}
      {closingWords && <ClosingWords words={closingWords} by={closingVotersOf(room)} />}
      {room.status === "closed" && <VoteSummaries summaries={summaries} closingWords={closingWords} />}
    </Card>
  );
}
