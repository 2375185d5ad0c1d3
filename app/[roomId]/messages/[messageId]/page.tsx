import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { RoomGone } from "@/components/room/room-gone";
import { screenReducer } from "@/components/screen/screen-reducer";
import { Viewer } from "@/components/viewer/viewer";
import { loadLinkedLines, loadRoom, roomMetadata } from "../../load-room";

interface MessagePageProps {
  params: Promise<{ roomId: string; messageId: string }>;
}

export async function generateMetadata({ params }: MessagePageProps): Promise<Metadata> {
  return roomMetadata((await params).roomId);
}

export default async function MessagePage({ params }: MessagePageProps): Promise<ReactNode> {
  const { roomId, messageId } = await params;
  const loaded = await loadRoom(roomId);
  if ("goneReason" in loaded) return <RoomGone reason={loaded.goneReason} />;
  const { seq, lines } = (await loadLinkedLines(roomId, messageId)) ?? notFound();
  return (
    <Viewer
      key={`${roomId}/${seq}`}
      standing={loaded.standing}
      initial={screenReducer(loaded.transcript, { type: "lines", lines })}
      focusSeq={seq}
    />
  );
}
