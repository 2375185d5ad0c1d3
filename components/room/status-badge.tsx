import { Check, Pause } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { RoomView } from "@/server/room/room.types";
import { isAgreed } from "./room-wording";

export function StatusBadge({ room }: { room: RoomView }): ReactNode {
  if (isAgreed(room)) {
    return (
      <Badge tone="good">
        <Check aria-hidden /> Agreed
      </Badge>
    );
  }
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
