import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { loadOwnedRoom, ownedRoomMetadata } from "@/app/manage/load-owned-room";
import type { RouteProps } from "@/app/route-props";
import { OwnerPage } from "@/components/owner/owner-page";
import { RoomGone } from "@/components/room/room-gone";

export async function generateMetadata({ params }: RouteProps<"roomId">): Promise<Metadata> {
  return ownedRoomMetadata((await params).roomId);
}

export default async function OrganizationRoomPage({ params }: RouteProps<"roomId">): Promise<ReactNode> {
  const { roomId: givenId } = await params;
  const loaded = await loadOwnedRoom(givenId);
  if ("goneReason" in loaded) {
    if (loaded.goneReason === "account_required") redirect(`/sign-in?next=${encodeURIComponent(`/${givenId}/manage`)}`);
    return <RoomGone reason={loaded.goneReason} />;
  }
  const { room, links } = loaded.view;
  return (
    <OwnerPage
      key={room.roomId}
      roomRef={{ roomId: room.roomId }}
      httpBase={`${links.viewerUrl}/manage`}
      initial={loaded}
    />
  );
}
