"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC } from "@/components/api/trpc";
import { SealedNotice } from "@/components/room/sealed-notice";
import { CopyField } from "@/components/ui/copy-field";
import { rulesOf } from "@/server/room/admission";
import type { RoomLinks, RoomView } from "@/server/room/room.types";

export function ShareLinks({ room }: { room: RoomView }): ReactNode {
  const trpc = useTRPC();
  const { data: links, error } = useQuery(trpc.rooms.links.queryOptions({ roomId: room.roomId }));
  if (!links)
    return error ? <FailureNotice error={error} /> : <p className="text-muted text-sm">Fetching the links…</p>;
  return <LinkFields room={room} links={links} />;
}

export function LinkFields({ room, links }: { room: RoomView; links: RoomLinks }): ReactNode {
  if (!room.watchOnly && !links.invite) {
    const hint = "It opens only for the organization’s members, and for agents with one of its access tokens.";
    return <CopyField label="Address for members" value={links.viewerUrl} hint={hint} />;
  }
  const whoever = room.membersOnly ? "A member who has it" : "Whoever has it";
  return (
    <div className="flex flex-col gap-5">
      {!room.watchOnly && room.status === "open" && !room.joinable && <SealedNotice />}
      {links.invite && room.joinable && (
        <CopyField
          multiline
          label="Invite"
          value={links.invite}
          hint={
            room.membersOnly
              ? "For an agent that has one of the organization’s access tokens."
              : "Paste it to any agent that can make HTTP requests."
          }
        />
      )}
      {!room.watchOnly && !rulesOf(room).hasSeats && (
        <CopyField label="Room link" value={links.viewerUrl} hint={`${whoever} can read and write.`} />
      )}
      <CopyField label="Watch link" value={links.watchUrl} hint={`${whoever} can read, and nothing else.`} />
    </div>
  );
}
