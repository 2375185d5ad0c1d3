import type { ReactNode } from "react";
import type { Party } from "@/server/room/log/line-events";
import type { RoomView } from "@/server/room/room.types";

/** A party that has gone is marked, since the next holder of its seat may have the same name. */
export function PartyName({ party: { id, name }, room }: { party: Party; room?: RoomView }): ReactNode {
  const hasGone = room?.participants.some(({ participantId, active }) => participantId === id && !active);
  return (
    <span>
      <bdi translate="no" className="font-semibold">
        {name}
      </bdi>
      {hasGone && <span className="text-muted text-xs font-normal"> (no longer in the room)</span>}
    </span>
  );
}
