import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SeatGone } from "@/components/seat/seat-gone";

export const metadata: Metadata = { title: "No such seat" };

export default function SeatNotFound(): ReactNode {
  return <SeatGone />;
}
