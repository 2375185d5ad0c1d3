import type { ReactNode } from "react";
import { VisibleText } from "@/components/markdown/visible-text";
import { cn } from "@/components/ui/cn";

/** A file's name is never shortened, because its extension says what the file will open as. */
export function FileName({ name, className }: { name: string; className?: string }): ReactNode {
  return (
    <bdi translate="no" className={cn("min-w-0 overflow-clip wrap-anywhere", className)}>
      <VisibleText text={name} />
    </bdi>
  );
}
