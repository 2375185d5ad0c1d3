import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { RouteProps } from "@/app/route-props";
import { OwnerPage } from "@/components/owner/owner-page";
import { RoomGone } from "@/components/room/room-gone";
import { loadOwnedRoom, ownedRoomMetadata } from "../../load-owned-room";

export async function generateMetadata({ params }: RouteProps<"roomId" | "manageToken">): Promise<Metadata> {
  const { roomId, manageToken } = await params;
  return ownedRoomMetadata(roomId, manageToken);
}

export default async function ManagePage({ params }: RouteProps<"roomId" | "manageToken">): Promise<ReactNode> {
  const { roomId: givenId, manageToken } = await params;
  const loaded = await loadOwnedRoom(givenId, manageToken);
  if ("goneReason" in loaded) return <RoomGone reason={loaded.goneReason} />;
  const { roomId } = loaded.view.room;
  const httpBase = new URL(`/manage/${roomId}/${manageToken}`, loaded.view.links.viewerUrl).href;
  return <OwnerPage key={roomId} roomRef={{ roomId, manageToken }} httpBase={httpBase} initial={loaded} />;
}
