import type { ReactNode } from "react";
import { LinkTabs } from "@/components/ui/tab-strip";

const TABS = {
  "/admin": "Overview",
  "/admin/accounts": "Accounts",
  "/admin/actions": "Actions",
  "/admin/log": "Audit log",
};

export function OperatorFrame({ path, children }: { path: string; children: ReactNode }): ReactNode {
  return (
    <div className="page-width pt-3 pb-16 sm:pt-6">
      <p className="eyebrow">Operator</p>
      <h1 className="pb-2.5 font-serif text-2xl/snug tracking-tight sm:pb-3 sm:text-[2rem]/snug">This server</h1>
      <div className="double-rule" />
      <LinkTabs label="Operator" links={TABS} chosen={path} />
      {children}
    </div>
  );
}
