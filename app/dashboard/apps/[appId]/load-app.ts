import { notFound } from "next/navigation";
import { cache } from "react";
import type { AppView } from "@/server/apps/app.types";
import type { Caller } from "@/server/router";
import { refusalOf, serverCaller } from "@/server/web/server-caller";
import { requireOrganizations } from "../../load-dashboard";

export interface AppPageProps<More = unknown> {
  params: Promise<{ appId: string } & More>;
}

export function orNotFound(error: unknown): never {
  if (refusalOf(error)?.reason.endsWith("_not_found")) notFound();
  throw error;
}

/** The app, and the procedures for whatever else its page shows. */
export const loadApp = cache(async (appId: string): Promise<{ app: AppView; api: Caller }> => {
  await requireOrganizations(`/dashboard/apps/${appId}`);
  const api = await serverCaller();
  return { app: await api.apps.get({ appId }).catch(orNotFound), api };
});
