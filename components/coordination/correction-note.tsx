import { PencilLine } from "lucide-react";
import type { ReactNode } from "react";
import type { CorrectionView } from "@/server/coordination/object.types";
import { Citations, Name, Words } from "./parts";
import { useRecord } from "./record-context";
import { describePath } from "./wording";

/** A published correction, beside the words that it corrects. */
export function CorrectionNote({ correction }: { correction: CorrectionView }): ReactNode {
  const { target } = correction;
  return (
    <div
      role="note"
      aria-label="Correction"
      className="border-accent bg-well rounded-e-md border-s-2 px-3 py-2 font-sans"
    >
      <p className="text-muted text-xs">
        <PencilLine aria-hidden className="text-accent me-1.5 inline size-3 align-baseline" />
        <span className="text-accent font-semibold">
          Correction{target.type === "publication" && ` of ${describePath(target.claim_path)}`}
        </span>{" "}
        by <Name label={correction.reporter_label} authenticated={correction.authenticated} />, published as revision{" "}
        {correction.publication_revision}
      </p>
      <Words className="mt-1 text-sm">{correction.correction_text}</Words>
      <Citations sources={correction.source_messages} />
      <CorrectionsOf of={{ published_revision: correction.publication_revision }} />
    </div>
  );
}

const notesOf = (corrections: CorrectionView[]): ReactNode =>
  corrections.map((each) => <CorrectionNote key={each.correction_id} correction={each} />);

interface Card {
  published_revision: number;
  /** The corrections that apply. They may be of an earlier publication, whose passage this one repeats. */
  corrections?: { revision: number }[];
}

export function CorrectionsOf({ of }: { of: Card }): ReactNode {
  const standsHere = ({ target, publication_revision: own }: CorrectionView): boolean =>
    of.corrections?.some(({ revision }) => revision === own) ??
    (target.type === "publication" && target.published_revision === of.published_revision);
  return notesOf(useRecord().corrections.filter(standsHere));
}

/** The corrections of a message that is quoted outside the transcript. */
export function CorrectionsOfLine({ seq }: { seq: number }): ReactNode {
  return notesOf(useRecord().correctionsBySeq.get(seq) ?? []);
}
