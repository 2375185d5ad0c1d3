import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache } from "react";
import type { LoadedOwnedRoom } from "@/components/owner/owned-room";
import { explainGone, meansGone } from "@/components/room/room-gone";
import { titleOf } from "@/components/room/room-title";
import { refusalOf, serverCaller } from "@/server/web/server-caller";
import { newestLines } from "../[roomId]/first-lines";

/** A deleted room's manage link is refused like any wrong link. Only a read by the room's id says why. */
async function wasDeleted(roomId: string): Promise<boolean> {
  const api = await serverCaller();
  return api.rooms.get({ roomId }).then(
    () => false,
    (error: unknown) => refusalOf(error)?.reason === "room_deleted",
  );
}

/** The room as its owner sees it, or why it is gone. For anyone else the request ends with a 404. */
export const loadOwnedRoom = cache(
  async (roomId: string, manageToken?: string): Promise<LoadedOwnedRoom | { goneReason: string }> => {
    const api = await serverCaller();
    const roomRef = { roomId, manageToken };
    try {
      const view = await api.owner.get(roomRef);
      return { view, lines: await newestLines(roomRef, view.room.latestSeq) };
    } catch (error) {
      const reason = refusalOf(error)?.reason;
      if (reason === "invalid_link" && (await wasDeleted(roomId))) return { goneReason: "room_deleted" };
      if (reason === "invalid_link" || reason === "room_not_found") notFound();
      if (meansGone(reason)) return { goneReason: reason };
      throw error;
    }
  },
);

export async function ownedRoomMetadata(roomId: string, manageToken?: string): Promise<Metadata> {
  const loaded = await loadOwnedRoom(roomId, manageToken);
  const title = "goneReason" in loaded ? explainGone(loaded.goneReason).title : `Manage ${titleOf(loaded.view.room)}`;
  return { title, robots: { index: false, follow: false } };
}
