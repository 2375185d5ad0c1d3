import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { ConfirmButton } from "@/components/api/confirm-dialog";
import { failureOf } from "@/components/api/failure";
import { useTRPC } from "@/components/api/trpc";
import { directionOf } from "@/server/platform/markdown/direction";
import { meansGone } from "@/components/room/room-gone";
import { StatusBadge } from "@/components/room/status-badge";
import { useHeldSeats } from "@/components/seat/use-held-seats";
import { Button, buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { manageTokenIn } from "@/server/room/room-address";
import { useOpenedRooms, type KeptRoom } from "./use-opened-rooms";

const FIRST_SHOWN = 4;
const REFRESH_MS = 15_000;

function Entry({ kept: { roomId, title, manageUrl }, onForget }: { kept: KeptRoom; onForget: () => void }): ReactNode {
  // An organization's room has no token in its link.
  const manageToken = manageTokenIn(manageUrl);
  const { data: room, error } = useQuery(
    useTRPC().rooms.get.queryOptions(
      { roomId, manageToken },
      { refetchInterval: ({ state }) => !meansGone(failureOf(state.error).reason) && REFRESH_MS },
    ),
  );
  const isGone = meansGone(failureOf(error).reason);
  return (
    <li className="flex flex-wrap items-center gap-2 border-b py-3">
      <div className="min-w-0 grow basis-40">
        <h3 dir={directionOf(title)} className="truncate font-serif text-xl/snug">
          <Link href={`/${roomId}`} className="hover:text-accent -outline-offset-2">
            {title}
          </Link>
        </h3>
        {isGone && <p className="text-muted text-xs">It has been erased, or claimed by an organization.</p>}
      </div>
      {isGone ? (
        <Button variant="ghost" size="sm" onClick={onForget}>
          Forget it
        </Button>
      ) : (
        <>
          {room && <StatusBadge room={room} />}
          <a href={manageUrl} className={buttonClass({ variant: "secondary", size: "sm" })}>
            Manage
          </a>
          <ConfirmButton
            variant="ghost"
            title="Forget this room?"
            consequence="The room stays as it is, but this browser no longer holds its manage link. Save that first if you still need it."
            verb="Forget the room"
            act={() => Promise.resolve().then(onForget)}
          >
            Forget it
          </ConfirmButton>
        </>
      )}
    </li>
  );
}

/** Leaves out what the page already shows: the room `shownId`, and those under “Your seats”. */
export function OpenedRooms({ shownId }: { shownId?: string }): ReactNode {
  const { rooms: all, forget } = useOpenedRooms();
  const { seats } = useHeldSeats();
  const [shown, setShown] = useState(FIRST_SHOWN);
  const rooms = all.filter(
    ({ roomId }) => roomId !== shownId && !seats.some((seat) => seat.roomId === roomId && seat.manageUrl),
  );
  if (rooms.length === 0) return null;
  return (
    <section aria-labelledby="opened-rooms" className="mt-8">
      <h2 id="opened-rooms" className="border-b pb-2 font-serif text-2xl tracking-tight">
        Rooms you opened
      </h2>
      <ul>
        {rooms.slice(0, shown).map((kept) => (
          <Entry key={kept.roomId} kept={kept} onForget={() => forget(kept.roomId)} />
        ))}
      </ul>
      {rooms.length > shown && (
        <Button variant="ghost" size="sm" onClick={() => setShown(shown * 2)} className="mt-2">
          Show more
        </Button>
      )}
    </section>
  );
}
