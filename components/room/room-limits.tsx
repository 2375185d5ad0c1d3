"use client";

import { CalendarClock, HandCoins } from "lucide-react";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { LocalTime, RelativeTime, useHasCome } from "@/components/ui/time";
import { warningTimeOf } from "@/server/room/deadline";
import type { RoomView } from "@/server/room/room.types";
import { countOf } from "./room-wording";

type Limited = Partial<Pick<RoomView, "deadline" | "maxOffers" | "offersLeft">>;

export const hasLimits = ({ deadline, maxOffers }: Limited): boolean => Boolean(deadline ?? maxOffers);

function describeOffers(maxOffers: number, offersLeft: number | undefined): string {
  const most = countOf(maxOffers, "offer");
  if (offersLeft === undefined) return `All parties together may make ${most}.`;
  return `${offersLeft} of ${most} left, for all parties together. Each new version uses one.`;
}

/** The room's deadline, and how many offers it still takes. */
export function RoomLimits({ room }: { room: Limited }): ReactNode {
  const { deadline, maxOffers, offersLeft } = room;
  if (!hasLimits(room)) return null;
  return (
    <ul aria-label="Limits of the room" className="text-muted flex flex-col gap-1 text-[0.8125rem]/5">
      {deadline && (
        <li className="flex gap-1.5">
          <CalendarClock aria-hidden className="mt-0.75 size-3.5 shrink-0" />
          <span>
            The deadline is <LocalTime value={deadline} />.
          </span>
        </li>
      )}
      {maxOffers !== undefined && (
        <li className="flex gap-1.5">
          <HandCoins aria-hidden className="mt-0.75 size-3.5 shrink-0" />
          {describeOffers(maxOffers, offersLeft)}
        </li>
      )}
    </ul>
  );
}

/** Shows while an open room nears its deadline. It goes by the browser's clock, since no change to the room marks that. */
export function DeadlineWarning({ room: { createdAt, deadline, status } }: { room: RoomView }): ReactNode {
  const isNear = useHasCome(deadline ? warningTimeOf(Date.parse(createdAt), Date.parse(deadline)) : Infinity);
  if (!deadline || !isNear || status === "closed") return null;
  return (
    <Notice
      tone="caution"
      title={
        <>
          This room closes <RelativeTime value={deadline} />.
        </>
      }
    >
      Nothing can be said or approved after <LocalTime value={deadline} />.
    </Notice>
  );
}
