import type { ComponentProps, ReactNode } from "react";
import { cn } from "@/components/ui/cn";

/** One titled part of a seat's page. It is no landmark, since a page may show several seats. */
export function Part({ title, className, children, ...props }: ComponentProps<"div"> & { title: string }): ReactNode {
  return (
    <div
      role="group"
      aria-label={title}
      className={cn("flex min-w-0 scroll-mt-14 flex-col gap-3", className)}
      {...props}
    >
      <h2 className="eyebrow">{title}</h2>
      {children}
    </div>
  );
}

/** The frame of whatever waits for the person. */
export const ASKING = "bg-sheet shadow-sheet border-caution/50 rounded-xl border p-4 [&>h2]:text-caution @lg/seat:p-6";

/** The frame of what the person may do next. */
export const OFFERING = "bg-sheet shadow-sheet rounded-xl border p-4 @lg/seat:p-6";
