"use client";

import type { ReactNode } from "react";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { Attention } from "./seat-state";
import { useFraming } from "@/components/framing/framing";

const SIGNS: Record<Attention, { words: string; color: string; mark: string }> = {
  asked: { words: "You are asked", color: "#b8650a", mark: "M10 10.5a4 4 0 1 1 6 3.5c-1.3.8-2 1.5-2 3M14 21.5v.1" },
  stuck: { words: "Stuck", color: "#9a2b20", mark: "M14 7v9M14 21v.1" },
  agreed: { words: "Agreed", color: "#1f6244", mark: "M8 14.5l4 4 8-9" },
  closed: { words: "Closed", color: "#665e4f", mark: "M8 14h12" },
};

function iconOf({ color, mark }: (typeof SIGNS)[Attention]): string {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 28 28"><circle cx="14" cy="14" r="14" fill="${color}"/><path d="${mark}" fill="none" stroke="#fff" stroke-width="3" stroke-linecap="round" stroke-linejoin="round"/></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** The tab's title and icon. The server's HTML, which link previews read, says nothing of the room. */
export function SeatTab({ roomName, attention }: { roomName: string; attention: Attention | null }): ReactNode {
  const hydrated = useHydrated();
  const site = useFraming()?.name ?? "Parlour";
  const sign = hydrated && attention ? SIGNS[attention] : null;
  return (
    <>
      <title>{[sign?.words, hydrated ? roomName : "Your seat", site].filter(Boolean).join(" · ")}</title>
      <link rel="icon" type="image/svg+xml" href={sign ? iconOf(sign) : "/icon.svg"} />
    </>
  );
}
