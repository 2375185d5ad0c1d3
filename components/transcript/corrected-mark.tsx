import { PencilLine } from "lucide-react";
import type { ReactNode } from "react";

/** Marks a quoted message that has been corrected. It goes first, so that a long quotation cannot push it out of sight. */
export function CorrectedMark(): ReactNode {
  return (
    <span className="bg-caution-wash text-caution shrink-0 rounded-sm px-1.5 py-0.5 text-xs font-semibold whitespace-nowrap">
      <PencilLine aria-hidden className="me-1 inline size-3 align-baseline" />
      Corrected
    </span>
  );
}
