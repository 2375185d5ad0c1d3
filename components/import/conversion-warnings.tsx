import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";

/** What could not be carried over from a file or the clipboard. */
export function ConversionWarnings({ warnings }: { warnings: string[] }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <Notice tone="caution" title="Check the text before you save it">
      <ul className="list-disc ps-4">
        {warnings.map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
    </Notice>
  );
}
