import type { Metadata } from "next";
import type { ReactNode } from "react";

export const metadata: Metadata = { robots: { index: false, follow: false } };

export default function DashboardLayout({ children }: { children: ReactNode }): ReactNode {
  return <div className="page-width flex grow flex-col pb-16">{children}</div>;
}
