import { describePdf, type PdfFindings } from "../../server/pdf/verify/pdf-findings";
import { exactBlock, inQuotes, momentOf } from "../terminal";
import type { KnownKeyOptions } from "./party-signatures";

export interface PdfOptions extends KnownKeyOptions {
  showText?: boolean;
  json?: boolean;
}

export function describePdfFindings(findings: PdfFindings, { showText }: PdfOptions): string[] {
  return [
    ...describePdf(findings, { name: inQuotes, moment: momentOf }).map(({ heading, sentences }) =>
      [`${heading}:`, ...sentences].join("\n  "),
    ),
    showText ? `The attached text:\n${exactBlock(findings.text)}` : "To read the attached text, add --show-text.",
  ];
}
