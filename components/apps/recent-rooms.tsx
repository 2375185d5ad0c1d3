import type { ReactNode } from "react";
import { directionOf } from "@/components/language/direction";
import { countOf } from "@/components/room/room-wording";
import { Link } from "@/components/ui/link";
import { Setting } from "@/components/ui/setting";
import { RelativeTime } from "@/components/ui/time";
import type { AppView } from "@/server/apps/app.types";
import type { HostedRoomView } from "@/server/apps/hosted.types";
import { addressOf, HostedStatusBadge } from "./app-wording";

export function RecentRooms({ app, rooms }: { app: AppView; rooms: HostedRoomView[] }): ReactNode {
  const about =
    app.rooms > rooms.length
      ? `The newest of ${countOf(app.rooms, "room")}.`
      : "From the playground and from the app’s keys.";
  return (
    <Setting title="Rooms" about={about}>
      {rooms.length === 0 && <p className="text-muted text-sm">No rooms yet.</p>}
      <ul className="divide-y empty:hidden">
        {rooms.map((room) => (
          <li key={room.id} className="flex items-start justify-between gap-3 py-3.5 first:pt-0 last:pb-0">
            <div className="min-w-0 wrap-anywhere">
              <Link
                href={addressOf(app, `/rooms/${room.id}`)}
                dir={directionOf(room.goal)}
                className="link line-clamp-2 text-sm"
              >
                {room.goal}
              </Link>
              <p className="text-muted text-xs/5">
                <bdi>{room.sides[0]?.name}</bdi> and <bdi>{room.sides[1]?.name}</bdi> ·{" "}
                {countOf(room.usage.turns, "turn")} · <RelativeTime value={room.created_at} />
              </p>
            </div>
            <HostedStatusBadge room={room} />
          </li>
        ))}
      </ul>
    </Setting>
  );
}
