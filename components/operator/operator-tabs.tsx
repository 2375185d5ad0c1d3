"use client";

import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { TAB, TabStrip } from "@/components/ui/tab-strip";

const TABS = {
  "/admin": "Overview",
  "/admin/accounts": "Accounts",
  "/admin/actions": "Actions",
  "/admin/log": "Audit log",
};

export function OperatorTabs({ chosen }: { chosen: string }): ReactNode {
  return (
    <TabStrip role="navigation" aria-label="Operator" chosen={chosen}>
      {Object.entries(TABS).map(([path, label]) => (
        <Link key={path} href={path} aria-current={path === chosen ? "page" : undefined} className={TAB}>
          {label}
        </Link>
      ))}
    </TabStrip>
  );
}
