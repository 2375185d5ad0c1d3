import type { Metadata } from "next";
import type { ReactNode } from "react";
import { HostedRoom } from "@/components/apps/hosted-room";
import { colorAt } from "@/server/platform/names";
import { loadApp, orNotFound, type AppPageProps } from "../../load-app";

export const metadata: Metadata = { title: "Hosted room" };

export default async function HostedRoomPage({ params }: AppPageProps<{ id: string }>): Promise<ReactNode> {
  const { appId, id } = await params;
  const { app, api } = await loadApp(appId);
  const room = await api.hosted.get({ appId, id }).catch(orNotFound);
  return <HostedRoom key={id} app={app} initialRoom={room} colors={[colorAt(0), colorAt(1)]} />;
}
