import type { Metadata } from "next";
import type { ReactNode } from "react";
import { FindSeat } from "@/components/notices/find-seat";

export const metadata: Metadata = { title: "Your seat", robots: { index: false, follow: false } };

export default async function FindSeatPage({ params }: { params: Promise<{ seatId: string }> }): Promise<ReactNode> {
  return <FindSeat seatId={(await params).seatId} />;
}
