import type { Metadata } from "next";
import type { ReactNode } from "react";
import { FailingDeliveries } from "@/components/operator/failing-deliveries";
import { OperatorFrame } from "@/components/operator/operator-frame";
import { Backups } from "@/components/operator/backups";
import { Holdings, Totals } from "@/components/operator/usage";
import { requireOperator } from "./load-operator";

export const metadata: Metadata = { title: "Server", robots: { index: false } };

export default async function AdminPage(): Promise<ReactNode> {
  const overview = await (await requireOperator("/admin")).operator.overview();
  return (
    <OperatorFrame path="/admin">
      <Totals overview={overview} />
      <Holdings overview={overview} />
      <FailingDeliveries endpoints={overview.failing} />
      <Backups backups={overview.backups} />
    </OperatorFrame>
  );
}
