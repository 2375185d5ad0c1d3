"use client";

import { ImageOff } from "lucide-react";
import { createElement, Fragment, memo, type CSSProperties, type ReactNode } from "react";
import { directionOf, hasRightToLeft, sharedDirectionOf, type Direction } from "@/server/platform/markdown/direction";
import { ExactWords } from "@/components/language/translation";
import { cn } from "@/components/ui/cn";
import { CodeBlock } from "./code-block";
import { useMayFormat } from "./format-budget";
import { parseMarkdown } from "@/server/platform/markdown/parse-markdown";
import { textOf, type Part, type Piece } from "@/server/platform/markdown/parts";
import { parseDocument } from "./parse-document";
import { VisibleText } from "./visible-text";
import { withWordSymbols } from "@/server/platform/markdown/word-symbols";

const CELL_ALIGNMENT: Record<string, CSSProperties> = {
  "text-align:center": { textAlign: "center" },
  "text-align:right": { textAlign: "right" },
};

interface Place {
  isDocument: boolean;
  /** Without such letters, no block needs its own counted. */
  mayRunRightToLeft?: boolean;
  inLink?: boolean;
}

function renderAll(pieces: Piece[], place: Place): ReactNode {
  return pieces.map((piece, index) => <Fragment key={index}>{render(piece, place)}</Fragment>);
}

/**
 * A block is known by its first words, and not by its position. So a clause that a new version inserts leaves the
 * later ones on the page as they are, and the reader keeps their place.
 */
function renderBlocks(blocks: Piece[], place: Place): ReactNode {
  const seen = new Map<string, number>();
  return blocks.map((block) => {
    const opening = textOf([block]).slice(0, 24);
    const count = (seen.get(opening) ?? 0) + 1;
    seen.set(opening, count);
    return <Fragment key={`${count} ${opening}`}>{render(block, place)}</Fragment>;
  });
}

function directionIn(pieces: Piece[], { mayRunRightToLeft }: Place): Direction {
  return mayRunRightToLeft ? directionOf(textOf(pieces)) : "auto";
}

/** The style sheet turns the number of columns into a width. */
function positioned({ indent, isJoined }: Part): object {
  return {
    "data-joined": isJoined ? "" : undefined,
    ...(indent && { className: "indented", style: { "--indent": indent } }),
  };
}

/** A figure stays on one line. A long word may break anywhere, or it would push the next columns out of sight. */
function wrappingOf(cell: string): string | undefined {
  if (cell.length <= 24 && /^\P{N}{0,5}\p{N}\P{L}*\p{L}{0,4}$/u.test(cell)) return "whitespace-nowrap";
  return /\S{17}/.test(cell) ? "min-w-28 wrap-anywhere" : undefined;
}

function render(piece: Piece, place: Place): ReactNode {
  if (typeof piece === "string") {
    const text = withWordSymbols(piece);
    return place.isDocument ? <VisibleText text={text} /> : text;
  }
  const { kind, children, detail } = piece;
  const inner = renderAll(children, kind === "link" ? { ...place, inLink: true } : place);
  switch (kind) {
    case "br":
    case "hr":
      return createElement(kind);
    case "codeBlock": {
      const [caption, code] = [textOf(children.slice(0, 1)), textOf(children.slice(2))];
      const language = caption.split(/\s/, 1)[0];
      return <CodeBlock code={code} language={language} caption={caption} showHidden={place.isDocument} />;
    }
    case "source":
      return (
        <div dir={sharedDirectionOf(textOf(children))} className="source-text">
          {inner}
        </div>
      );
    case "link":
    case "image": {
      const label = (
        <>
          {/* Loading an image would tell its host who reads the room, and when. */}
          {kind === "image" && (
            <ImageOff role="img" aria-label="Image, not loaded:" className="me-1 inline size-[0.85em]" />
          )}
          {inner}
        </>
      );
      if (place.inLink) return label;
      return (
        <a href={detail} title={detail} target="_blank" rel="noopener noreferrer nofollow ugc" className="link">
          {label}
        </a>
      );
    }
    case "address":
      return place.isDocument && <small>{inner}</small>;
    case "aside":
      return <small>{inner}</small>;
    case "marker":
      return <span>{inner}</span>;
    case "heading":
      // A speaker's headings stay out of the page's own outline.
      return (
        <p dir={directionIn(children, place)} data-heading={detail}>
          {inner}
        </p>
      );
    case "p":
    case "blockquote":
      return createElement(kind, { dir: directionIn(children, place), ...positioned(piece) }, inner);
    case "indented":
      return createElement("div", { dir: directionOf(textOf(children)), ...positioned(piece) }, inner);
    case "ul":
    case "ol":
      // Without the role, Safari no longer announces a list that draws no markers of its own.
      return createElement(
        kind,
        { dir: directionIn(children, place), ...(detail && { role: "list", className: "written-list" }) },
        inner,
      );
    case "li":
      if (detail === undefined) return <li>{inner}</li>;
      return (
        <li value={detail ? Number(detail) : undefined}>
          {renderAll(children.slice(0, 1), place)}
          <div>{renderAll(children.slice(1), place)}</div>
        </li>
      );
    case "table":
      return (
        <div role="group" aria-label="Table" tabIndex={0} className="overflow-x-auto print:overflow-visible">
          <table>{inner}</table>
        </div>
      );
    case "th":
    case "td": {
      const [style, className] = [CELL_ALIGNMENT[detail ?? ""], wrappingOf(textOf(children))];
      return createElement(kind, { dir: directionIn(children, place), style, className }, inner);
    }
    default:
      return createElement(kind, null, inner);
  }
}

interface MarkdownProps {
  text: string;
  /** For words that someone may approve: every mark that could carry meaning stays, and hidden characters and links' addresses show. */
  isDocument?: boolean;
}

function renderFormatted(text: string, isDocument: boolean): ReactNode {
  const pieces = isDocument ? parseDocument(text) : parseMarkdown(text);
  if (pieces?.length) return renderBlocks(pieces, { isDocument, mayRunRightToLeft: hasRightToLeft(text) });
  return (
    <>
      <p
        dir={directionOf(text)}
        className={cn("whitespace-pre-wrap", !isDocument && "max-h-96 overflow-y-auto print:max-h-none")}
        tabIndex={isDocument ? undefined : 0}
      >
        {render(text, { isDocument })}
      </p>
      {!pieces && <p className="text-muted font-sans text-xs">Shown as plain text: it is too intricate to format.</p>}
    </>
  );
}

/** For a text that the server leaves to the browser. Even for that while, no character may reorder a document's words. */
function renderAsWritten(text: string, isDocument: boolean): ReactNode {
  return (
    <p dir="auto" className="whitespace-pre-wrap">
      {isDocument ? text.replace(/\p{Bidi_Control}/gu, "\uFFFD") : text}
    </p>
  );
}

/** Untrusted Markdown. It becomes React elements, never HTML, so markup in the text stays text. */
export const Markdown = memo(function Markdown({ text, isDocument = false }: MarkdownProps): ReactNode {
  const renderText = useMayFormat(text) ? renderFormatted : renderAsWritten;
  const words = <div className={cn("markdown", isDocument && "markdown-document")}>{renderText(text, isDocument)}</div>;
  return isDocument ? <ExactWords>{words}</ExactWords> : words;
});
