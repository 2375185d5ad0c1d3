import type { ReactNode } from "react";
import { VisibleText } from "./visible-text";

// Contracts are full of bold type, whose marks get in the way where a passage of the source is quoted. Any other
// mark may carry meaning, and stays.

const BOLD = /(?<![\p{L}\p{N}*])\*\*([^\s*](?:[^*\n]*[^\s*])?)\*\*(?![\p{L}\p{N}*])/gu;
/** Past this many bold passages, the marks stay, so that a crafted text cannot flood the page with elements. */
const MOST_BOLD = 500;

export const withoutBold = (source: string): string => source.replace(BOLD, "$1");

/** A passage of the source, with bold type in place of its marks. */
export function WithBold({ text }: { text: string }): ReactNode {
  const pieces = text.split(BOLD);
  if (pieces.length > 2 * MOST_BOLD + 1) return <VisibleText text={text} />;
  return pieces.map((piece, index) => {
    const words = <VisibleText key={index} text={piece} />;
    return index % 2 === 0 ? (
      words
    ) : (
      <b key={index} className="font-semibold">
        {words}
      </b>
    );
  });
}
