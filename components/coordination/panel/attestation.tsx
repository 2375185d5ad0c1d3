import type { ReactNode } from "react";
import { VisibleText } from "@/components/markdown/visible-text";
import { Notice } from "@/components/ui/notice";
import type { AttestationView } from "@/server/coordination/object.types";
import { CorrectionsOfLine } from "../correction-note";
import { Citation, Name, Words } from "../parts";

/** What an acceptance rests on: the owner's word, and the messages that the owner pointed at. */
export function Attestation({ attestation }: { attestation: AttestationView }): ReactNode {
  return (
    <div role="group" aria-label="The owner’s attestation" className="flex flex-col gap-2 border-t pt-2">
      <p className="text-muted text-xs">
        The owner, as <Name label={attestation.attested_by} />, attests that these words approve it. The server checked
        only who wrote them.
      </p>
      {attestation.citations.map(
        ({ participant_label: label, authenticated, source_sequence: seq, source_excerpt: words, warning }) => (
          <figure key={label} className="border-s-2 ps-2.5">
            <figcaption className="text-muted text-xs/6">
              <Name label={label} authenticated={authenticated} /> wrote, in <Citation seq={seq} />:
            </figcaption>
            <blockquote>
              <Words className="font-serif text-base/snug">
                <VisibleText text={words} />
              </Words>
            </blockquote>
            <CorrectionsOfLine seq={seq} />
            {warning && (
              <Notice tone="caution" className="mt-1.5 px-2.5 py-2 text-xs/5">
                {warning}
              </Notice>
            )}
          </figure>
        ),
      )}
    </div>
  );
}
