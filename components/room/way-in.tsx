"use client";

import { useQuery } from "@tanstack/react-query";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/api/trpc";
import { buttonClass } from "@/components/ui/button";
import { ButtonLink } from "@/components/ui/link";
import { pageOn } from "@/server/accounts/return-path";

/** It asks the server who is signed in, since a session can end while a page is open. */
export function WayIn(): ReactNode {
  const path = usePathname();
  const { data: person } = useQuery(useTRPC().accounts.me.queryOptions(undefined, { gcTime: 0 }));
  if (person) return <ButtonLink href="/dashboard">Open the dashboard</ButtonLink>;
  return (
    <a href={pageOn("/sign-in", path)} className={buttonClass()}>
      Sign in
    </a>
  );
}
