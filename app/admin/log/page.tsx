import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { RouteProps } from "@/app/route-props";
import { OperatorFrame } from "@/components/operator/operator-frame";
import { OperatorLog } from "@/components/operator/operator-log";
import { requireOperator } from "../load-operator";

export const metadata: Metadata = { title: "Operators’ log", robots: { index: false } };

export default async function LogPage({ searchParams }: RouteProps): Promise<ReactNode> {
  const { operator } = await requireOperator("/admin/log");
  const from = (await searchParams).from?.toString() ?? "";
  const cursor = /^[1-9]\d{0,8}$/.test(from) ? Number(from) : undefined;
  return (
    <OperatorFrame path="/admin/log">
      <OperatorLog log={await operator.log({ cursor })} isFirstPage={!cursor} />
    </OperatorFrame>
  );
}
