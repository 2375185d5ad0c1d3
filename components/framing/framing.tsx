"use client";

import { usePathname } from "next/navigation";
import { createContext, use, type ReactNode } from "react";
import type { SideFraming } from "@/server/apps/framing.types";

const FramingContext = createContext<SideFraming | null>(null);

/** Set on the page of a side whose app shows it as its own. */
export const useFraming = (): SideFraming | null => use(FramingContext);

/** Next can go to another page without loading a document, which would put that page in the app's frame. So none shows. */
export function FramedSeat({ framing, children }: { framing: SideFraming; children: ReactNode }): ReactNode {
  const isSeat = usePathname().startsWith("/seat/");
  return <FramingContext value={framing}>{isSeat && children}</FramingContext>;
}
