import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Unsubscribe } from "@/components/notices/unsubscribe";

export const metadata: Metadata = { title: "Unsubscribe", robots: { index: false, follow: false } };

export default async function UnsubscribePage({ params }: { params: Promise<{ token: string }> }): Promise<ReactNode> {
  return <Unsubscribe token={(await params).token} />;
}
