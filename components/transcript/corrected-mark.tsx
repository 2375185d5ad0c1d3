import { PencilLine } from "lucide-react";
import type { ReactNode } from "react";

/** Stands before a quotation of a message that has a published correction, where a long one cannot push it out of sight. */
export function CorrectedMark(): ReactNode {
  return (
    <span className="bg-caution-wash text-caution shrink-0 rounded-sm px-1.5 py-0.5 text-xs font-semibold whitespace-nowrap">
      <PencilLine aria-hidden className="me-1 inline size-3 align-baseline" />
      Corrected
    </span>
  );
}
