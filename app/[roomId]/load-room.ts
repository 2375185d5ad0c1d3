import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache } from "react";
import { explainGone, meansGone } from "@/components/room/room-gone";
import { titleOf } from "@/components/room/room-title";
import type { Shown } from "@/components/screen/screen-reducer";
import { around } from "@/components/transcript/line-address";
import type { MessageView } from "@/server/room/log/message.types";
import type { Standing } from "@/server/room/room.types";
import { refusalOf, serverCaller } from "@/server/web/server-caller";
import { nearestThatFit, newestLines } from "./first-lines";

/** The room with its newest lines, or why it is gone. An unknown room ends the request with a 404. */
export const loadRoom = cache(
  async (roomId: string): Promise<{ transcript: Shown; standing: Standing } | { goneReason: string }> => {
    const api = await serverCaller();
    try {
      const room = await api.rooms.get({ roomId });
      return {
        transcript: { room, lines: await newestLines({ roomId }, room.latestSeq) },
        standing: await api.rooms.standing({ roomId }),
      };
    } catch (error) {
      const reason = refusalOf(error)?.reason;
      if (reason === "room_not_found") notFound();
      if (meansGone(reason)) return { goneReason: reason };
      throw error;
    }
  },
);

/** One message with what was said around it, or null when the room has no such message. */
export async function loadLinkedLines(
  roomId: string,
  messageId: string,
): Promise<{ seq: number; lines: MessageView[] } | null> {
  const api = await serverCaller();
  try {
    const { seq } = (await api.messages.find({ roomId, messageId })).line;
    const { messages } = await api.messages.read({ roomId, ...around(seq) });
    return { seq, lines: nearestThatFit(messages, seq) };
  } catch (error) {
    if (refusalOf(error)?.reason === "message_not_found") return null;
    throw error;
  }
}

export async function roomMetadata(roomId: string): Promise<Metadata> {
  const loaded = await loadRoom(roomId);
  const robots = { index: false, follow: false };
  if ("goneReason" in loaded) return { title: explainGone(loaded.goneReason).title, robots };
  return { title: titleOf(loaded.transcript.room), robots };
}
