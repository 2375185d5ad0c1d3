import { Check, Lock, Pause } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { RoomView } from "@/server/room/room.types";
import { isAgreed } from "./room-wording";

function StateBadge({ room }: { room: RoomView }): ReactNode {
  if (room.status === "closed") return <Badge className="bg-ink/8">Closed</Badge>;
  if (room.paused) {
    return (
      <Badge tone="caution">
        <Pause aria-hidden /> Paused
      </Badge>
    );
  }
  if (room.closeVote.votes > 0) return <Badge tone="caution">Voting</Badge>;
  return <Badge className="border-good/40 text-good border bg-transparent">Open</Badge>;
}

/** A room can be agreed and still open, and then it has two badges. */
function ProgressBadges({ room }: { room: RoomView }): ReactNode {
  if (!isAgreed(room)) return <StateBadge room={room} />;
  return (
    <>
      <Badge tone="good" title={`By ${new Intl.ListFormat("en").format(room.agreedBy)}`}>
        <Check aria-hidden /> Agreed
      </Badge>
      {room.status === "open" && <StateBadge room={room} />}
    </>
  );
}

export function StatusBadge({ room }: { room: RoomView }): ReactNode {
  return (
    <>
      <ProgressBadges room={room} />
      {room.membersOnly && (
        <Badge title="Members only">
          <Lock aria-hidden /> <span className="max-sm:sr-only">Members only</span>
        </Badge>
      )}
    </>
  );
}
