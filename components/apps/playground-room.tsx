"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { ConfirmButton, type Confirmation } from "@/components/api/confirm-dialog";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPCClient } from "@/components/api/trpc";
import { directionOf } from "@/server/platform/markdown/direction";
import { PdfDownload } from "@/components/pdf/pdf-download";
import { countOf } from "@/components/room/room-wording";
import type { Role } from "@/components/screen/role";
import { RoomScreen, useScreen } from "@/components/screen/room-screen";
import type { Shown } from "@/components/screen/screen-reducer";
import { SeatView } from "@/components/seat/seat-view";
import { LandmarkOwner } from "@/components/ui/landmark";
import type { AppView } from "@/server/apps/app.types";
import { addressOf, HostedStatusBadge } from "./app-wording";
import { RoomRecord } from "./room-record";

function PlaygroundPanels({ app }: { app: AppView }): ReactNode {
  const { appRoom: room, seats = [], lines, connection, error } = useScreen();
  const [{ hosted }, router] = [useTRPCClient(), useRouter()];
  if (!room) throw new Error("The playground was sent no app's room.");
  const { id, status, usage } = room;
  // Whoever has lost their role is no longer shown the corners.
  const shownSeats = connection === "gone" ? [] : seats;
  const asked = room.sides.findIndex(({ ref }) => ref === room.pending_decision?.id);
  const hasEnded = status === "agreed" || status === "closed";

  const closing: Confirmation = {
    title: "Close this room?",
    consequence: "The talks stop for good. All that was written stays readable.",
    verb: "Close the room",
    act: () => hosted.close.mutate({ appId: app.appId, id }),
  };
  const erasing: Confirmation = {
    title: "Erase this room?",
    consequence: "Its briefs, talks, corners and document are erased. This cannot be undone.",
    verb: "Erase for good",
    act: () => hosted.delete.mutate({ appId: app.appId, id }).then(() => router.replace(addressOf(app))),
  };

  return (
    <div className="flex flex-col gap-4 pt-7">
      <div className="flex flex-wrap items-end justify-between gap-x-8 gap-y-3">
        <div className="min-w-0 grow basis-96">
          <h2
            dir={directionOf(room.goal)}
            title={room.goal}
            className="line-clamp-4 font-serif text-2xl leading-tight tracking-tight wrap-anywhere"
          >
            {room.goal}
          </h2>
          <div className="text-muted mt-2 flex flex-wrap items-center gap-x-3 gap-y-1 text-sm">
            <span role="status" aria-label="Status" className="flex flex-wrap items-center gap-x-3">
              <HostedStatusBadge room={room} />
              {asked >= 0 && (
                <a href={app.canManage ? `#side-${asked}` : undefined} className="wrap-anywhere [&[href]]:underline">
                  <bdi>{room.sides[asked]?.name}</bdi> is asked.
                </a>
              )}
            </span>
            {countOf(usage.turns, "turn")} · {countOf(usage.total_tokens, "token")}
          </div>
        </div>
        {app.canManage && (
          <ConfirmButton {...(hasEnded ? erasing : closing)}>{hasEnded ? "Erase room" : "Close room"}</ConfirmButton>
        )}
      </div>
      <FailureNotice error={error} />
      {status === "agreed" && <PdfDownload ask={() => hosted.pdf.query({ appId: app.appId, id })} />}
      {app.canManage ? (
        <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
          {shownSeats.map((state, position) => (
            <div
              key={position}
              id={`side-${position}`}
              role="group"
              aria-label={`The seat of ${state.seat.displayName}`}
              className="rounded-2xl border px-4 pt-1 pb-5 sm:px-6"
            >
              <LandmarkOwner value={state.seat.displayName}>
                <SeatView embedded seatKey={state.standInToken ?? ""} state={state} />
              </LandmarkOwner>
            </div>
          ))}
        </div>
      ) : (
        <RoomRecord room={room} lines={lines} />
      )}
    </div>
  );
}

/** An app's room as its two users would see it, side by side. If it is gone, the page stays and says why. */
export function PlaygroundRoom({ app, role, initial }: { app: AppView; role: Role; initial: Shown }): ReactNode {
  return (
    <RoomScreen role={role} initial={initial} whenGone={() => null}>
      <PlaygroundPanels app={app} />
    </RoomScreen>
  );
}
