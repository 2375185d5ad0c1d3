import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button, type ButtonProps } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";

interface BarButtonProps extends ButtonProps {
  icon: LucideIcon;
  label: string;
  /** By default, the label is shown only where the bar has room. */
  showsLabel?: boolean;
}

/** A button in the bar at the foot of a document. */
export function BarButton({
  icon: Icon,
  label,
  showsLabel,
  className,
  children,
  ...button
}: BarButtonProps): ReactNode {
  return (
    <Button
      variant="ghost"
      size="sm"
      title={label}
      {...button}
      className={cn(
        "aria-pressed:bg-ink/10 aria-pressed:text-ink h-9 gap-1 px-2 tabular-nums @xl/bar:gap-1.5 @xl/bar:px-2.5 pointer-coarse:h-10 [&_svg]:size-4",
        className,
      )}
    >
      <Icon aria-hidden />
      <span className={showsLabel ? undefined : showsLabel === false ? "sr-only" : "@max-xl/bar:sr-only"}>
        {label}
      </span>{" "}
      {children}
    </Button>
  );
}
