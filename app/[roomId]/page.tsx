import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { RouteProps } from "@/app/route-props";
import { RoomGone } from "@/components/room/room-gone";
import { Viewer } from "@/components/viewer/viewer";
import { loadRoom, roomMetadata } from "./load-room";

export async function generateMetadata({ params }: RouteProps<"roomId">): Promise<Metadata> {
  return roomMetadata((await params).roomId);
}

export default async function RoomPage({ params }: RouteProps<"roomId">): Promise<ReactNode> {
  const loaded = await loadRoom((await params).roomId);
  if ("goneReason" in loaded) return <RoomGone reason={loaded.goneReason} />;
  return <Viewer key={loaded.transcript.room.roomId} standing={loaded.standing} initial={loaded.transcript} />;
}
