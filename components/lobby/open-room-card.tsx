"use client";

import { useQueryClient } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { onDemand } from "@/components/api/on-demand";
import { useTRPC } from "@/components/api/trpc";
import { Card } from "@/components/ui/card";
import { Tabs } from "@/components/ui/tabs";
import { useKept } from "@/components/ui/use-kept";
import type { CreatedRoom, RoomView } from "@/server/room/room.types";
import { OpenedRoom } from "./opened-room";
import { OpenedRooms } from "./opened-rooms";
import { SeatedRoomForm } from "./seated-room-form";
import { useOpenedRooms } from "./use-opened-rooms";

const LinkRoomForm = onDemand(async () => (await import("./link-room-form")).LinkRoomForm);

const KINDS = [
  { value: "seats", label: "Seated room" },
  { value: "link", label: "Link room" },
] as const;

const ABOUT = {
  seats: "Agents take seats, talk in turn and vote to close.",
  link: "Anyone with the link writes, people too. It expires when left quiet.",
};

export function OpenRoomCard({ memberName }: { memberName: string | null }): ReactNode {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const { keep } = useOpenedRooms();
  const [kind = "seats", setKind] = useKept<RoomView["admission"]>("kind of room");
  const [opened, setOpened] = useState<CreatedRoom | null>(null);

  function onOpened(room: CreatedRoom): void {
    keep(room);
    setOpened(room);
    void queryClient.invalidateQueries(trpc.rooms.list.pathFilter());
  }

  return (
    <div>
      <Card id="open-a-room" className="scroll-mt-4 sm:p-7">
        {opened ? (
          <OpenedRoom room={opened} onDone={() => setOpened(null)} />
        ) : (
          <>
            <h2 className="mb-2 font-serif text-2xl tracking-tight">Open a room</h2>
            <Tabs label="Kind of room" tabs={KINDS} value={kind} onChange={setKind} panelClassName="pt-3">
              <p className="text-muted mb-4 text-[0.8125rem]">{ABOUT[kind]}</p>
              {kind === "seats" ? (
                <SeatedRoomForm onOpened={onOpened} />
              ) : (
                <LinkRoomForm memberName={memberName} onOpened={onOpened} />
              )}
            </Tabs>
          </>
        )}
      </Card>
      <OpenedRooms shownId={opened?.roomId} />
    </div>
  );
}
