"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { ConfirmButton, type Confirmation } from "@/components/api/confirm-dialog";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPCClient } from "@/components/api/trpc";
import { countOf } from "@/components/room/room-wording";
import { Transcript } from "@/components/transcript/transcript";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import type { AppView } from "@/server/apps/app.types";
import type { HostedRoomView } from "@/server/apps/hosted.types";
import { addressOf, HostedStatusBadge } from "./app-wording";
import { ASKED_ID, Corner } from "./corner";
import { DocumentVersions } from "./document-versions";
import { linesIn } from "./hosted-lines";
import { hasEnded, useHostedRoom } from "./use-hosted-room";

const PANEL = "flex max-h-[32rem] flex-col gap-3 lg:h-[28rem]";

interface HostedRoomProps {
  app: AppView;
  initialRoom: HostedRoomView;
  /** Each side's. */
  colors: string[];
}

export function HostedRoom({ app, initialRoom, colors }: HostedRoomProps): ReactNode {
  const address = { appId: app.appId, id: initialRoom.id };
  const { room, seenBy, error } = useHostedRoom(address, initialRoom);
  const { status, usage, document } = room;
  const [{ hosted }, router] = [useTRPCClient(), useRouter()];
  const speakers = room.sides.map((side, position) => ({ ...side, color: colors[position] ?? "" }));
  const talks = linesIn("talks", speakers, seenBy[0]);
  const asked = speakers.find(({ ref }) => ref === room.pending_decision?.id);
  const canAct = app.canManage && !hasEnded(room);

  const closing: Confirmation = {
    title: "Close this room?",
    consequence: "The agents stop for good. All that was written stays readable.",
    verb: "Close the room",
    act: () => hosted.close.mutate(address),
  };
  const erasing: Confirmation = {
    title: "Erase this room?",
    consequence: "Its briefs, talks, corners and document are erased. This cannot be undone.",
    verb: "Erase for good",
    act: () => hosted.delete.mutate(address).then(() => router.replace(addressOf(app))),
  };

  return (
    <div className="flex flex-col gap-4 pt-7">
      <div className="flex flex-wrap items-end justify-between gap-x-8 gap-y-3">
        <div className="min-w-0 grow basis-96">
          <h2
            dir="auto"
            title={room.goal}
            className="line-clamp-4 font-serif text-2xl leading-tight tracking-tight wrap-anywhere"
          >
            {room.goal}
          </h2>
          <div className="text-muted mt-2 flex flex-wrap items-center gap-x-3 gap-y-1 text-sm">
            <span role="status" aria-label="Status" className="flex flex-wrap items-center gap-x-3">
              <HostedStatusBadge status={status} />
              {asked && (
                <a href={`#${ASKED_ID}`} className="link wrap-anywhere">
                  <bdi>{asked.name}</bdi> is asked in its corner.
                </a>
              )}
            </span>
            {countOf(usage.turns, "turn")} · {countOf(usage.total_tokens, "token")}
          </div>
        </div>
        {app.canManage && (
          <ConfirmButton {...(canAct ? closing : erasing)}>{canAct ? "Close room" : "Erase room"}</ConfirmButton>
        )}
      </div>
      <FailureNotice error={error} />
      {room.stuck_detail && (
        <Notice tone="caution" title={room.stuck_detail}>
          A message in either corner resumes the talks.
        </Notice>
      )}
      <div className="grid gap-4 lg:grid-cols-2">
        <Card className={PANEL}>
          <h3 className="font-serif text-xl">Talks</h3>
          <Transcript label="Talks" lines={talks}>
            {talks.length === 0 && <p className="text-muted text-sm">Nothing has been said yet.</p>}
          </Transcript>
        </Card>
        <Card className={PANEL}>
          <h3 className="font-serif text-xl">Document</h3>
          {document ? (
            <DocumentVersions address={address} sides={room.sides} document={document} canAct={canAct} />
          ) : (
            <p className="text-muted text-sm">The agents have not written one.</p>
          )}
        </Card>
        {speakers.map((side, position) => (
          <Corner
            key={side.ref}
            address={address}
            room={room}
            side={side}
            lines={linesIn("corner", speakers, seenBy[position])}
            canAct={canAct}
          />
        ))}
      </div>
    </div>
  );
}
