import { CheckCheck } from "lucide-react";
import type { ReactNode } from "react";
import { Names } from "@/components/room/names";
import { formatCount } from "@/components/room/room-wording";
import type { MessageView } from "@/server/room/log/message.types";
import type { RoomView } from "@/server/room/room.types";

const MOST_NAMES = 8;

/** Who, besides its speaker, has been handed the last message. */
export function ReadBy({ room, lines }: { room: RoomView; lines: MessageView[] }): ReactNode {
  const last = lines.findLast(({ kind }) => kind === "message");
  if (!last) return null;
  const readers = room.participants
    .filter(({ participantId, readThrough }) => readThrough >= last.seq && participantId !== last.participantId)
    .map(({ displayName }) => displayName);
  const more = readers.length - MOST_NAMES;
  return (
    // It keeps its height while it is empty, so that the lines above stand still.
    <p className="text-muted flex min-h-7 items-start gap-1.5 pt-2 text-xs/5 @2xl:ms-36 print:hidden">
      {readers.length > 0 && (
        <>
          <CheckCheck aria-hidden className="mt-[3px] size-3.5 shrink-0" />
          <span className="min-w-0 overflow-clip wrap-anywhere">
            Last message read by <Names names={readers.slice(0, MOST_NAMES)} />
            {more > 0 && `, and ${formatCount(more)} more`}
          </span>
        </>
      )}
    </p>
  );
}
