import { useState, type ReactNode } from "react";
import { LocalTime } from "@/components/ui/time";
import { titleOf } from "@/server/coordination/content";
import type { PublicationView } from "@/server/coordination/object.types";
import { CorrectionsOf } from "../correction-note";
import { correctionOf } from "../forms/blank-bodies";
import { Actions, Citations, FieldList, FormButton, ListEnd, More, Name, Part, Published } from "../parts";
import { Subject } from "../subject";
import { readPages, useRecordRead } from "../use-record-reads";
import { fieldsOf, KIND_NAMES } from "../wording";

const STEP = 10;
const DECISION_VERBS: Record<string, string> = {
  "decision.recommended": "Recommended",
  "decision.accepted": "Accepted",
};

function headlineOf(publication: PublicationView): string {
  if (publication.kind === "dispute.review") return `Dispute ${publication.body.disposition}`;
  const { kind, operation } = publication;
  if (kind === "panel.replace") return "Panel replaced";
  const prefix = kind === "request.create" ? KIND_NAMES[kind] : DECISION_VERBS[operation];
  return prefix ? `${prefix}: ${titleOf(publication)}` : titleOf(publication);
}

function Publication({ publication }: { publication: PublicationView }): ReactNode {
  const isReview = publication.kind === "dispute.review";
  return (
    <Published className="mb-2">
      <p className="text-muted text-xs">
        {!isReview && (
          <>
            Proposed by <Name label={publication.actor_label} authenticated={publication.authenticated} />.{" "}
          </>
        )}
        Published by <Name label={publication.owner_label} />, <LocalTime value={publication.published_at} />
      </p>
      {!isReview && <Subject content={publication} />}
      <FieldList fields={isReview ? { Rationale: publication.body.rationale } : fieldsOf(publication)} />
      <Citations sources={publication.source_messages} />
      <CorrectionsOf of={publication} />
      <Actions>
        <FormButton
          start={{ content: { kind: "claim.correction", body: correctionOf(publication.published_revision) } }}
        >
          Correct a claim
        </FormButton>
      </Actions>
    </Published>
  );
}

/** Every publication, newest first. Revisions have no gaps, so the newest few start at a known one. */
export function History(): ReactNode {
  const [count, setCount] = useState(STEP);
  const { data, error } = useRecordRead(["publications", count], async (api, { byRevision }) => {
    const first = Math.max(0, byRevision.through - count);
    const pages = await readPages(Infinity, ({ after, limit }) =>
      api.publications.query({ ...byRevision, limit, after: Math.max(after, first) }),
    );
    return pages.flatMap((page) => page.publications).reverse();
  });
  const hasEarlier = (data?.at(-1)?.published_revision ?? 1) > 1;
  return (
    <Part title="History">
      <ol>
        {data?.map((publication) => (
          <li key={publication.published_revision}>
            <More
              summary={
                <>
                  <span className="min-w-5 shrink-0 tabular-nums">{publication.published_revision}</span>
                  <bdi className="text-ink line-clamp-2 font-normal wrap-anywhere">{headlineOf(publication)}</bdi>
                  {publication.correction_count > 0 && <span className="text-accent ms-auto ps-2">Corrected</span>}
                </>
              }
            >
              <Publication publication={publication} />
            </More>
          </li>
        ))}
      </ol>
      <ListEnd list={{ error, loadMore: hasEarlier ? () => setCount(count + 2 * STEP) : undefined }} />
    </Part>
  );
}
