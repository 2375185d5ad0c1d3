import type { ReactNode } from "react";
import { sharedDirectionOf } from "@/server/platform/markdown/direction";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { VisibleText } from "./visible-text";

/** A text exactly as it was written: every mark and space, and a name for whatever has no shape. */
export function SourceView({ text, className }: { text: string; className?: string }): ReactNode {
  return (
    <div dir={sharedDirectionOf(text)} translate="no" className={cn("source-text", className)}>
      <VisibleText text={text} />
    </div>
  );
}

interface SourceToggleProps {
  pressed: boolean;
  onChange: (pressed: boolean) => void;
  /** The button's name in both states, such as "Source of line 3". */
  label: string;
  className?: string;
  /** Words to show beside the sign. */
  children?: ReactNode;
}

export function SourceToggle({ pressed, onChange, label, className, children }: SourceToggleProps): ReactNode {
  return (
    <Button
      variant="ghost"
      size={children ? "sm" : "icon"}
      aria-label={label}
      aria-pressed={pressed}
      title="Show exactly what was written"
      onClick={() => onChange(!pressed)}
      className={cn("source-toggle aria-pressed:bg-ink/10 aria-pressed:text-ink aria-pressed:opacity-100", className)}
    >
      {children}
    </Button>
  );
}
