"use client";

import { ChevronLeft, ChevronRight } from "lucide-react";
import { useEffect, useRef, useState, type ComponentProps, type ReactNode } from "react";
import { cn } from "./cn";
import { Link } from "./link";

/** The classes of a tab or a link in the strip. */
export const TAB =
  "text-muted hover:text-ink aria-selected:border-accent aria-selected:text-ink aria-[current]:border-accent aria-[current]:text-ink flex h-10 shrink-0 items-center gap-2 border-b-2 border-transparent text-sm font-medium -outline-offset-2";

const EDGE = "text-muted from-paper in-[dialog]:from-sheet absolute top-0 flex h-9.5 w-9 items-center from-45%";

/** A row of tabs or links. Where it is too wide, it scrolls to the chosen one and marks the ends that hide more. */
export function TabStrip({ chosen, ...props }: ComponentProps<"div"> & { chosen: string }): ReactNode {
  const strip = useRef<HTMLDivElement>(null);
  const [hidesStart, setHidesStart] = useState(false);
  const [hidesEnd, setHidesEnd] = useState(false);

  useEffect(() => {
    const row = strip.current;
    if (!row) return;
    const measure = (): void => {
      setHidesStart(row.scrollLeft > 1);
      setHidesEnd(row.scrollLeft + row.clientWidth < row.scrollWidth - 1);
    };
    const observer = new ResizeObserver(() => {
      // Not `scrollIntoView`, which would move the page too.
      const tab = row.querySelector<HTMLElement>("[aria-selected=true], [aria-current]");
      if (tab) row.scrollLeft = tab.offsetLeft - (row.clientWidth - tab.offsetWidth) / 2;
      measure();
    });
    for (const box of [row, ...row.children]) observer.observe(box);
    row.addEventListener("scroll", measure);
    return () => {
      observer.disconnect();
      row.removeEventListener("scroll", measure);
    };
  }, [chosen]);

  // The arrows at the ends are only for a pointer. A keyboard moves from tab to tab, and the strip scrolls with it.
  const scrollBy = (left: number): void => strip.current?.scrollBy({ left, behavior: "smooth" });
  return (
    <div className="relative shrink-0 print:hidden">
      <div
        {...props}
        ref={strip}
        className="relative flex scroll-px-9 [scrollbar-width:none] gap-4 overflow-x-auto shadow-[inset_0_-1px_var(--color-rule)] sm:gap-6"
      />
      {hidesStart && (
        <span aria-hidden onClick={() => scrollBy(-160)} className={cn(EDGE, "left-0 cursor-pointer bg-linear-to-r")}>
          <ChevronLeft className="size-4" />
        </span>
      )}
      {hidesEnd && (
        <span
          aria-hidden
          onClick={() => scrollBy(160)}
          className={cn(EDGE, "right-0 cursor-pointer justify-end bg-linear-to-l")}
        >
          <ChevronRight className="size-4" />
        </span>
      )}
    </div>
  );
}

/** A strip of links to pages, given as their names by their addresses. `chosen` is the address of the one on screen. */
export function LinkTabs(props: { label: string; links: Record<string, string>; chosen: string }): ReactNode {
  const { label, links, chosen } = props;
  return (
    <TabStrip role="navigation" aria-label={label} chosen={chosen}>
      {Object.entries(links).map(([href, name]) => (
        <Link key={href} href={href} aria-current={href === chosen ? "page" : undefined} className={TAB}>
          {name}
        </Link>
      ))}
    </TabStrip>
  );
}
