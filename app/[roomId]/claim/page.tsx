import type { ReactNode } from "react";
import { CLAIM_METADATA, ClaimPage } from "@/app/manage/claim-page";
import type { RouteProps } from "@/app/route-props";
import { titleOf } from "@/components/room/room-title";
import { DeadEnd } from "@/components/site/dead-end";
import { serverCaller } from "@/server/web/server-caller";

export const metadata = CLAIM_METADATA;

export default async function ClaimByCookiePage({ params }: RouteProps<"roomId">): Promise<ReactNode> {
  const roomId = (await params).roomId.toLowerCase();
  const { rooms } = await (await serverCaller()).claims.guestRooms();
  const room = rooms.find((each) => each.roomId === roomId);
  if (room) return <ClaimPage roomRef={{ roomId }} roomName={titleOf(room)} />;
  return (
    <DeadEnd title="This browser cannot claim the room">
      It was made elsewhere, or has been claimed already. If you hold its manage link, open that and claim it there.
    </DeadEnd>
  );
}
