import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ClaimFlow } from "@/components/claims/claim-flow";
import type { RoomRef } from "@/server/room/access/access";
import { serverCaller } from "@/server/web/server-caller";

export const CLAIM_METADATA: Metadata = { title: "Claim a room", robots: { index: false, follow: false } };

/** The page that claims a room. The manage link leads to it, and so does the guest cookie of the room's maker. */
export async function ClaimPage({ roomRef, roomName }: { roomRef: RoomRef; roomName: string }): Promise<ReactNode> {
  const api = await serverCaller();
  const me = await api.accounts.me();
  const person = me && { name: me.name, organizations: await api.organizations.mine() };
  return <ClaimFlow roomRef={roomRef} roomName={roomName} person={person} />;
}
