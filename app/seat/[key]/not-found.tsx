import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SeatGone } from "@/components/seat/seat-gone";
import { SeatTab } from "@/components/seat/seat-tab";

export const metadata: Metadata = { title: "No such seat" };

export default function SeatNotFound(): ReactNode {
  return (
    <>
      {/* Once scripts run, Next puts the page's metadata in place of this file's, and that has no title. */}
      <SeatTab roomName="No such seat" attention={null} />
      <SeatGone />
    </>
  );
}
