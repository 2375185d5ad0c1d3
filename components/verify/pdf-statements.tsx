import type { ReactNode } from "react";
import { formatMoment } from "@/components/document/certified-parties";
import { VisibleText } from "@/components/markdown/visible-text";
import { describePdf, type PdfFindings } from "@/server/pdf/verify/pdf-findings";

const SHOWING = {
  name: (name: string) => JSON.stringify(name),
  moment: (time: string) => formatMoment(new Date(time)),
};

/** What checking a PDF established, what rests on the operator, and what was not checked. */
export function PdfStatements({ pdf }: { pdf: PdfFindings }): ReactNode {
  return (
    <div className="flex flex-col gap-4 border-t pt-4">
      {describePdf(pdf, SHOWING).map(({ heading, sentences }) => (
        <div key={heading}>
          <h3 className="eyebrow">{heading}</h3>
          <ul className="mt-2 flex list-disc flex-col gap-1 ps-5 wrap-anywhere">
            {sentences.map((sentence, index) => (
              <li key={index}>
                <VisibleText text={sentence} />
              </li>
            ))}
          </ul>
        </div>
      ))}
    </div>
  );
}
