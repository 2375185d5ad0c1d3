import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PlaygroundRoom } from "@/components/apps/playground-room";
import { loadApp, orNotFound, type AppPageProps } from "../../load-app";

export const metadata: Metadata = { title: "Hosted room" };

export default async function HostedRoomPage({ params }: AppPageProps<{ id: string }>): Promise<ReactNode> {
  const { appId, id } = await params;
  const { app, api } = await loadApp(appId);
  const kind = app.canManage ? "appAdmin" : "appMember";
  const { state, lines } = await api.screen.read({ as: kind, appId, roomId: id }).catch(orNotFound);
  return <PlaygroundRoom key={`${id} ${kind}`} app={app} role={{ kind, appId }} initial={{ ...state, lines }} />;
}
