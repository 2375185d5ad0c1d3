import type { ReactNode } from "react";
import { directionOf } from "@/server/platform/markdown/direction";
import { MessageExcerpt } from "@/components/markdown/message-excerpt";
import { cn } from "@/components/ui/cn";
import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/time";
import type { RoomView } from "@/server/room/room.types";
import { Monogram } from "./monogram";
import { Names } from "./names";
import { titleOf } from "./room-title";
import { closingVotersOf, countOf, describeClosing, describeSeats, isAgreed } from "./room-wording";
import { StatusBadge } from "./status-badge";

const SHOWN_SPEAKERS = 4;

function Outcome({ room }: { room: RoomView }): ReactNode {
  const { agreedBy, agreedVersion, agreement } = room;
  const agreed = isAgreed(room);
  if (!agreed && room.status === "open") return null;
  const words = agreed ? null : agreement;
  const voters = closingVotersOf(room);
  return (
    <div className={cn("mt-2.5 overflow-clip border-s-2 ps-3", agreed && "border-accent/50")}>
      <p className="text-muted line-clamp-2 text-xs/5">
        {agreed ? (
          <>
            <Names names={agreedBy} /> approved version {agreedVersion} of the document
          </>
        ) : (
          `${describeClosing(room)}, without an agreement`
        )}
        {words && <>. In the words of {voters.length > 0 ? <Names names={voters} /> : "the last to vote"}:</>}
      </p>
      {words && (
        <p dir={directionOf(words)} className="text-muted line-clamp-2 font-serif italic">
          <MessageExcerpt text={words} />
        </p>
      )}
    </div>
  );
}

interface RoomEntryProps {
  room: RoomView;
  href?: string;
  /** Stands under the name. A link in it needs the class `relative`, to lie above the row's own. */
  children?: ReactNode;
}

/** One room in a list of rooms. The whole row is its link. */
export function RoomEntry({ room, href = `/${room.roomId}`, children }: RoomEntryProps): ReactNode {
  return (
    <li className="group relative grid grid-cols-1 items-start gap-x-10 gap-y-3 border-b py-5 md:grid-cols-[minmax(0,1fr)_16rem_7rem]">
      <div className="wrap-anywhere">
        <h3
          dir={directionOf(room.name)}
          className="group-hover:text-accent line-clamp-2 font-serif text-[1.375rem]/snug max-md:pe-24"
        >
          <Link
            href={href}
            className="after:outline-accent outline-none after:absolute after:inset-0 after:rounded-sm focus-visible:after:outline-2"
          >
            {titleOf(room)}
          </Link>
        </h3>
        {room.topic && (
          <p dir={directionOf(room.topic)} className="text-muted mt-0.5 line-clamp-2 text-sm">
            {room.topic}
          </p>
        )}
        <Outcome room={room} />
        {children}
      </div>
      <div className="text-muted flex items-center gap-3 text-xs/5 md:justify-end md:text-end">
        <div className="flex gap-1 empty:hidden md:order-last">
          {room.participants.slice(0, SHOWN_SPEAKERS).map(({ participantId, displayName, color }) => (
            <Monogram key={participantId} name={displayName} color={color} />
          ))}
        </div>
        <p className="whitespace-nowrap">
          {describeSeats(room)}
          <br />
          {countOf(room.messageCount, "message")}
        </p>
      </div>
      <div className="pointer-events-none flex flex-col items-end justify-between gap-1 max-md:absolute max-md:inset-y-5 max-md:end-0">
        <div className="flex flex-col items-end gap-1">
          <StatusBadge room={room} />
        </div>
        <RelativeTime value={room.lastActivityAt} className="text-muted text-xs/5" />
      </div>
    </li>
  );
}
