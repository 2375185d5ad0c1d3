import type { ReactNode } from "react";
import { splitAtHidden } from "@/server/platform/markdown/hidden-characters";

/** Past this many, the names stay but get no element each. */
const MAX_MARKS = 500;

interface VisibleTextProps {
  text: string;
  /** Shows the CR of each CRLF, for where two texts are compared. */
  showLineEnds?: boolean;
}

/** Plain text, with a visible name in place of each character that would hide or reorder something. */
export function VisibleText({ text, showLineEnds }: VisibleTextProps): ReactNode {
  const pieces = splitAtHidden(showLineEnds ? text.replaceAll("\r\n", "␍\n") : text);
  if (pieces.length === 1 || pieces.length > 2 * MAX_MARKS + 1) return pieces.join("");
  return pieces.map((piece, index) =>
    index % 2 === 0 ? (
      piece
    ) : (
      <mark key={index} dir="ltr" title="Invisible in the text" className="hidden-characters">
        {piece}
      </mark>
    ),
  );
}
