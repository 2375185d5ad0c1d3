import type { ReactNode } from "react";
import { Markdown } from "@/components/markdown/markdown";
import { describeClosing, isAgreed } from "@/components/room/room-wording";
import { Card } from "@/components/ui/card";
import { CopyButton } from "@/components/ui/copy-button";
import { LocalTime } from "@/components/ui/time";
import type { RoomView } from "@/server/room/room.types";
import { VoteSummaries } from "./vote-summaries";

export function OutcomeCard({ room }: { room: RoomView }): ReactNode {
  const agreement = isAgreed(room) ? room.agreement : null;
  return (
    <Card
      role="region"
      aria-label="Outcome"
      className="outline-accent/35 rounded-md outline outline-offset-[-6px] sm:p-7"
    >
      <div className="flex items-start justify-between gap-4">
        <div>
          <h2 className="text-accent font-serif text-2xl/7 italic">
            {agreement ? "It was agreed" : "The room is closed"}
          </h2>
          <p className="text-muted mt-1 text-xs">
            {describeClosing(room)}
            {room.closedAt && (
              <>
                {" · "}
                <LocalTime value={room.closedAt} />
              </>
            )}
          </p>
        </div>
        {agreement && <CopyButton text={agreement} label="Copy the agreement" size="icon" variant="ghost" />}
      </div>
      {agreement && (
        <div className="mt-4 [&_.markdown]:text-xl/[1.45]">
          <Markdown text={agreement} />
        </div>
      )}
      <VoteSummaries summaries={room.closeVote.summaries} agreement={agreement} />
    </Card>
  );
}
