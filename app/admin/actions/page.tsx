import type { Metadata } from "next";
import type { ReactNode } from "react";
import { NewAccount, NewApp } from "@/components/operator/creations";
import { OperatorFrame } from "@/components/operator/operator-frame";
import { ReportedRoom, SigningKey } from "@/components/operator/interventions";
import { requireOperator } from "../load-operator";

export const metadata: Metadata = { title: "Actions", robots: { index: false } };

export default async function ActionsPage(): Promise<ReactNode> {
  await requireOperator("/admin/actions");
  return (
    <OperatorFrame path="/admin/actions">
      <ReportedRoom />
      <NewAccount />
      <NewApp />
      <SigningKey />
    </OperatorFrame>
  );
}
