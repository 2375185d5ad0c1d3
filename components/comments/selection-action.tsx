import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";

interface SelectionActionProps {
  icon: LucideIcon;
  label: string;
  onClick: () => void;
}

/** One choice in the menu of selected words. */
export function SelectionAction({ icon: Icon, label, onClick }: SelectionActionProps): ReactNode {
  return (
    <Button variant="ghost" size="sm" onClick={onClick} className="text-ink pointer-coarse:h-11">
      <Icon aria-hidden /> {label}
    </Button>
  );
}
