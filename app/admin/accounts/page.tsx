import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { RouteProps } from "@/app/route-props";
import { Accounts } from "@/components/operator/accounts";
import { OperatorFrame } from "@/components/operator/operator-frame";
import { requireOperator } from "../load-operator";

export const metadata: Metadata = { title: "Accounts", robots: { index: false } };

export default async function AccountsPage({ searchParams }: RouteProps): Promise<ReactNode> {
  const { operator } = await requireOperator("/admin/accounts");
  const search = ((await searchParams).q?.toString() ?? "").slice(0, 254).toWellFormed().replaceAll("\0", "");
  return (
    <OperatorFrame path="/admin/accounts">
      <Accounts search={search} {...await operator.accounts({ search })} />
    </OperatorFrame>
  );
}
