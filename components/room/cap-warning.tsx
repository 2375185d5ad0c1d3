import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { RoomView } from "@/server/room/room.types";
import { countOf } from "./room-wording";

const AT_THE_CAP = {
  seats: "At its limit the room closes for good, and a draft can then no longer be approved.",
  link: "At its limit the room takes no more messages.",
};

/** Shows only while an open room nears its message limit. */
export function CapWarning({ room: { messagesLeft, admission } }: { room: RoomView }): ReactNode {
  if (messagesLeft === undefined) return null;
  return (
    <Notice tone="caution" title={`This room has ${countOf(messagesLeft, "message")} left.`}>
      {AT_THE_CAP[admission]}
    </Notice>
  );
}
