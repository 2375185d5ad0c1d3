import type { ReactNode } from "react";
import { directionOf } from "@/server/platform/markdown/direction";
import { StatusBadge } from "@/components/room/status-badge";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import type { RoomView } from "@/server/room/room.types";
import { seatPath } from "./seat-address";

export function SeatList({ children }: { children: ReactNode }): ReactNode {
  return (
    <section aria-labelledby="your-seats">
      <h2 id="your-seats" className="border-b pb-2 font-serif text-2xl tracking-tight">
        Your seats
      </h2>
      <ul>{children}</ul>
    </section>
  );
}

interface SeatEntryProps {
  seatKey: string;
  name: string;
  roomName: string;
  /** Missing while the room is still loading. */
  room?: RoomView;
  /** The badge that says why the person is needed. */
  badge?: string;
  /** A link or a button in it needs the class `relative`, to lie above the row's own. */
  children?: ReactNode;
}

export function SeatEntry({ seatKey, name, roomName, room, badge, children }: SeatEntryProps): ReactNode {
  return (
    <li className="group relative flex items-center gap-4 border-b py-3">
      <div className="min-w-0 grow">
        <h3 dir={directionOf(roomName)} className="group-hover:text-accent truncate font-serif text-xl/snug">
          <Link
            href={seatPath(seatKey)}
            className="after:outline-accent outline-none after:absolute after:inset-0 after:rounded-sm focus-visible:after:outline-2"
          >
            {roomName}
          </Link>
        </h3>
        <p className="text-muted text-xs wrap-anywhere">
          As <bdi>{name}</bdi>
          {children}
        </p>
      </div>
      {badge ? <Badge tone="caution">{badge}</Badge> : room && <StatusBadge room={room} />}
    </li>
  );
}
