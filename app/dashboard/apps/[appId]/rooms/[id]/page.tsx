import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PlaygroundRoom } from "@/components/apps/playground-room";
import { loadApp, orNotFound, type AppPageProps } from "../../load-app";

export const metadata: Metadata = { title: "Hosted room" };

export default async function HostedRoomPage({ params }: AppPageProps<{ id: string }>): Promise<ReactNode> {
  const { appId, id } = await params;
  const { app, api } = await loadApp(appId);
  const { sit, watch } = api.playground;
  const initial = await (app.canManage ? sit({ appId, id }) : watch({ appId, id })).catch(orNotFound);
  return <PlaygroundRoom key={id} app={app} initial={initial} />;
}
