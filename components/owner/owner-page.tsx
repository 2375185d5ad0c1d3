"use client";

import { useRouter, useSearchParams } from "next/navigation";
import { useEffect, useState, type ReactNode } from "react";
import { RecordProvider } from "@/components/coordination/record-provider";
import { RoomGone } from "@/components/room/room-gone";
import { hasDocument } from "@/components/room/room-wording";
import { useLiveRoom } from "@/components/transcript/use-live-room";
import { Tabs } from "@/components/ui/tabs";
import type { RoomRef } from "@/server/room/access/access";
import { OwnedRoomContext, type LoadedOwnedRoom } from "./owned-room";
import { OwnerHeader } from "./owner-header";
import { OWNER_TABS } from "./owner-tabs";
import { showTab } from "./show-tab";
import { useOwnerView } from "./use-owner-view";

interface OwnerPageProps {
  roomRef: RoomRef;
  /** The URL that the owner's HTTP calls are relative to. */
  httpBase: string;
  initial: LoadedOwnedRoom;
}

function OwnerTabs(props: OwnerPageProps & { onGone: (reason: string) => void }): ReactNode {
  const { roomRef, httpBase, initial, onGone } = props;
  const live = useLiveRoom(roomRef, { room: initial.view.room, lines: initial.lines });
  const { view, goneReason } = useOwnerView(roomRef, initial.view, live.room);
  const wanted = useSearchParams().get("tab")?.toLowerCase();
  const tabs = OWNER_TABS.filter(({ value }) => value !== "document" || hasDocument(live.room));
  const tab = tabs.find(({ value }) => value === wanted) ?? OWNER_TABS[0];

  const reason = live.goneReason ?? goneReason;
  useEffect(() => {
    if (reason) onGone(reason);
  }, [reason, onGone]);

  return (
    <OwnedRoomContext value={{ roomRef, httpBase, view, live, onDeleted: () => onGone("room_deleted") }}>
      <RecordProvider
        roomRef={roomRef}
        room={live.room}
        author={{ as: "owner" }}
        onShowTranscript={() => showTab("transcript")}
      >
        <div className="page-width flex grow flex-col">
          <OwnerHeader />
          <Tabs
            label="Manage the room"
            tabs={tabs}
            value={tab.value}
            onChange={showTab}
            className="flex grow flex-col"
            panelClassName="flex grow flex-col pt-0"
          >
            <tab.Panel />
          </Tabs>
        </div>
      </RecordProvider>
    </OwnedRoomContext>
  );
}

export function OwnerPage(props: OwnerPageProps): ReactNode {
  const router = useRouter();
  const [goneReason, setGoneReason] = useState<string | null>(null);
  // The server renames the page, and can tell a deleted room from a withdrawn link.
  useEffect(() => {
    if (goneReason) router.refresh();
  }, [goneReason, router]);

  return goneReason ? <RoomGone reason={goneReason} /> : <OwnerTabs {...props} onGone={setGoneReason} />;
}
