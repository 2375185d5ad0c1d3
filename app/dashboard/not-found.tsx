import type { Metadata } from "next";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { ButtonLink } from "@/components/ui/link";

export const metadata: Metadata = { title: "Not found" };

export default function DashboardNotFound(): ReactNode {
  const action = (
    <ButtonLink href="/dashboard/apps" variant="secondary">
      See the apps
    </ButtonLink>
  );
  return (
    <EmptyState title="This organization has no such app or room" action={action}>
      It may have been erased, or belong to another organization.
    </EmptyState>
  );
}
