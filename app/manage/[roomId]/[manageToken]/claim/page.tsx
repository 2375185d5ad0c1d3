import type { ReactNode } from "react";
import type { RouteProps } from "@/app/route-props";
import { RoomGone } from "@/components/room/room-gone";
import { titleOf } from "@/components/room/room-title";
import { CLAIM_METADATA, ClaimPage } from "../../../claim-page";
import { loadOwnedRoom } from "../../../load-owned-room";

export const metadata = CLAIM_METADATA;

export default async function ClaimByLinkPage({ params }: RouteProps<"roomId" | "manageToken">): Promise<ReactNode> {
  const roomRef = await params;
  const loaded = await loadOwnedRoom(roomRef.roomId, roomRef.manageToken);
  if ("goneReason" in loaded) return <RoomGone reason={loaded.goneReason} />;
  return <ClaimPage roomRef={roomRef} roomName={titleOf(loaded.view.room)} />;
}
