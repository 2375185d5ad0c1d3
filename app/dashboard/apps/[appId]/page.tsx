import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Playground } from "@/components/apps/playground";
import { RecentRooms } from "@/components/apps/recent-rooms";
import { loadApp, type AppPageProps } from "./load-app";

export const metadata: Metadata = { title: "Playground" };

const PAGE_SIZE = 20;

export default async function PlaygroundPage({ params }: AppPageProps): Promise<ReactNode> {
  const { app, api } = await loadApp((await params).appId);
  const { appId } = app;
  const [{ agents }, { rooms }] = await Promise.all([
    api.hosted.agents.list({ appId }),
    api.hosted.list({ appId, limit: PAGE_SIZE }),
  ]);
  return (
    <>
      {app.canManage && <Playground app={app} agents={agents} />}
      <RecentRooms app={app} initial={rooms} pageSize={PAGE_SIZE} />
    </>
  );
}
