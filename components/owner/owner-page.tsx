"use client";

import { useRouter, useSearchParams } from "next/navigation";
import { useEffect, useState, type ReactNode } from "react";
import { useWhenCommentIsWanted } from "@/components/comments/wanted-comment";
import { RecordProvider } from "@/components/coordination/record-provider";
import { RoomGone } from "@/components/room/room-gone";
import { hasDocument } from "@/components/room/room-wording";
import { RoomScreen, useScreen } from "@/components/screen/room-screen";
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
  const { room } = useScreen();
  const { view, goneReason } = useOwnerView(roomRef, initial.view, room);
  const wanted = useSearchParams().get("tab")?.toLowerCase();
  const tabs = OWNER_TABS.filter(({ value }) => value !== "document" || hasDocument(room));
  const tab = tabs.find(({ value }) => value === wanted) ?? OWNER_TABS[0];
  useWhenCommentIsWanted(() => showTab("document"));

  useEffect(() => {
    if (goneReason) onGone(goneReason);
  }, [goneReason, onGone]);

  return (
    <OwnedRoomContext value={{ roomRef, httpBase, view, onDeleted: () => onGone("room_deleted") }}>
      <RecordProvider
        roomRef={roomRef}
        room={room}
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

function OwnedRoomGone({ reason }: { reason: string }): ReactNode {
  const router = useRouter();
  // The server renames the page, and can tell a deleted room from a withdrawn link.
  useEffect(() => router.refresh(), [router]);
  return <RoomGone reason={reason} />;
}

export function OwnerPage(props: OwnerPageProps): ReactNode {
  const { roomRef, initial } = props;
  // Someone who may no longer manage the room may still read it, so the tabs can end the page too.
  const [goneReason, setGoneReason] = useState<string | null>(null);
  if (goneReason) return <OwnedRoomGone reason={goneReason} />;
  return (
    <RoomScreen
      role={{ kind: "owner", manageToken: roomRef.manageToken }}
      initial={{ room: initial.view.room, lines: initial.lines }}
      whenGone={({ reason = "" }) => <OwnedRoomGone reason={reason} />}
    >
      <OwnerTabs {...props} onGone={setGoneReason} />
    </RoomScreen>
  );
}
