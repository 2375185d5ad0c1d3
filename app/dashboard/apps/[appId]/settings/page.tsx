import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AppSettings } from "@/components/apps/app-settings";
import { FramingSetting } from "@/components/apps/framing-setting";
import { ModelSetting } from "@/components/apps/model-setting";
import { EmptyState } from "@/components/ui/empty-state";
import { serverCaller } from "@/server/web/server-caller";
import { loadApp, type AppPageProps } from "../load-app";

export const metadata: Metadata = { title: "App settings" };

export default async function AppSettingsPage({ params }: AppPageProps): Promise<ReactNode> {
  const { app } = await loadApp((await params).appId);
  if (!app.canManage)
    return <EmptyState title="For admins">An admin or an owner changes an app’s settings.</EmptyState>;
  const { framing } = await (await serverCaller()).hosted.framing.get({ appId: app.appId });
  return (
    <>
      <ModelSetting app={app} />
      <FramingSetting app={app} framing={framing} />
      <AppSettings app={app} />
    </>
  );
}
