import { directionOf } from "../../platform/markdown/direction";
import { splitAtHidden } from "../../platform/markdown/hidden-characters";
import { textOf, type Part, type Piece } from "../../platform/markdown/parts";
import { withWordSymbols } from "../../platform/markdown/word-symbols";
import type { Paragraph, Span, Stress } from "./layout.types";
import { wordCutter } from "./line-width";

export interface Place {
  /** How wide a line is here. */
  ems: number;
  /** Names the characters that no font has. Odd places of its result hold a name, as in `splitAtHidden`. */
  splitAtMissing: (text: string) => string[];
}

type Style = Omit<Span, "chunks">;

const STRESSES: Partial<Record<Part["kind"], Stress>> = {
  strong: "strong",
  em: "em",
  s: "s",
  code: "code",
  address: "small",
  aside: "small",
};

/** The address is printed beside a link anyway, so a longer one only loses the click. */
const LONGEST_LINK = 2000;
/** A tab has no glyph. An em space is about as wide as the page shows it, and a search reads it as a space. */
const TAB = "\u2003";

function styleOf({ kind, detail }: Part, outer: Style): Style {
  const stress = STRESSES[kind];
  const isLink = (kind === "link" || kind === "image") && detail && detail.length <= LONGEST_LINK;
  return {
    stress: stress && !outer.stress.includes(stress) ? [...outer.stress, stress] : outer.stress,
    link: outer.link ?? (isLink ? detail : undefined),
  };
}

/** A text as it is printed. Odd places hold the name of something that has no shape, or that no font has. */
export function printedPieces(text: string, { splitAtMissing }: Pick<Place, "splitAtMissing">): string[] {
  return splitAtHidden(withWordSymbols(text)).flatMap((piece, index) =>
    index % 2 === 0
      ? splitAtMissing(piece.replaceAll("\r\n", "\n").replaceAll("\t", TAB))
      : splitAtMissing(piece).join(""),
  );
}

/** One paragraph, from pieces that stand within a line. */
export function toParagraph(pieces: Piece[], place: Place): Paragraph {
  const cut = wordCutter(place.ems);
  const spansOf = (piece: Piece, style: Style): Span[] => {
    if (typeof piece !== "string") {
      const inner = styleOf(piece, style);
      return (piece.kind === "br" ? ["\n"] : piece.children).flatMap((child) => spansOf(child, inner));
    }
    return printedPieces(piece, place).flatMap((text, index): Span[] =>
      text ? [{ ...style, chunks: cut(text), ...(index % 2 === 1 && { stress: ["mark"] }) }] : [],
    );
  };
  return {
    kind: "paragraph",
    spans: pieces.flatMap((piece) => spansOf(piece, { stress: [] })),
    isRightToLeft: directionOf(textOf(pieces)) === "rtl",
  };
}
