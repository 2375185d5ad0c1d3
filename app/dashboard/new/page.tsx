import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { RouteProps } from "@/app/route-props";
import { PlainHeader } from "@/components/dashboard/dashboard-header";
import { NewOrganization } from "@/components/organizations/new-organization";
import { returnPathOf } from "@/server/accounts/return-path";
import { requireOrganizations } from "../load-dashboard";

export const metadata: Metadata = { title: "New organization" };

export default async function NewOrganizationPage({ searchParams }: RouteProps): Promise<ReactNode> {
  await requireOrganizations("/dashboard/new");
  return (
    <>
      <PlainHeader />
      <NewOrganization next={returnPathOf(await searchParams).next} />
    </>
  );
}
