import type { Metadata } from "next";
import type { ReactNode } from "react";
import { DeadEnd } from "@/components/site/dead-end";
import { ButtonLink } from "@/components/ui/link";

export const metadata: Metadata = { title: "Not found" };

export default function DashboardNotFound(): ReactNode {
  return (
    <DeadEnd
      title="Your organizations have no such page"
      action={<ButtonLink href="/dashboard">Open the dashboard</ButtonLink>}
    >
      What it showed may have been erased, or belong to an organization that you are not a member of.
    </DeadEnd>
  );
}
