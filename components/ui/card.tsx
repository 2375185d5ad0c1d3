import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

export function Card({ className, ...props }: ComponentProps<"div">): ReactNode {
  return <div className={cn("bg-sheet shadow-sheet min-w-0 rounded-xl border p-5 sm:p-6", className)} {...props} />;
}

export function CardHeader({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="mb-5">
      <h2 className="font-serif text-2xl leading-tight tracking-tight wrap-anywhere">{title}</h2>
      <p className="text-muted mt-1 text-sm">{children}</p>
    </div>
  );
}
