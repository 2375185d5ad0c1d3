import type { Metadata } from "next";
import type { ReactNode } from "react";
import { DeadEnd } from "@/components/site/dead-end";
import { ButtonLink } from "@/components/ui/link";

export const metadata: Metadata = { title: "No such invitation" };

export default function InvitationNotFound(): ReactNode {
  return (
    <DeadEnd
      title="This invitation is no longer open"
      action={<ButtonLink href="/dashboard">Go to the dashboard</ButtonLink>}
    >
      It has been used, has expired or was withdrawn. Unless you used it yourself, ask for a new link.
    </DeadEnd>
  );
}
