import { OWNER_NAME } from "../../platform/names";
import { rulesOf } from "../../room/admission";
import { revisionKey, type Approval, type Logged, type Published } from "../log";
import type { ApprovalView, AttestationView } from "../object.types";
import { erasedMeanwhile, type RecordReader } from "../record-reader";
import { citationUrl } from "../sources";
import { excerptOf } from "./parts";
import { ageWarningOf } from "./source-age";

// The server checks only who wrote a cited message, so its text is shown wherever the approval is.

export const ATTESTATION_NOTE =
  "The owner attests that these messages approve the decision. The server checked only who wrote them, so read the words.";

type Acceptance = Logged<Published<"decision.proposal">>;

type Evidence = Omit<AttestationView["citations"][number], "source_excerpt"> & Pick<ApprovalView, "source_text">;

export type EvidenceOf = (acceptance: Acceptance, approval: Approval) => Evidence;

/** Loads the cited messages and the accepted revisions of a whole page at once. Neither ever changes. */
export async function evidenceFor(record: RecordReader, entries: { event: Acceptance }[]): Promise<EvidenceOf> {
  const { db, access } = record;
  const keyOf = ({ proposal }: Acceptance): string => revisionKey(proposal.proposalId, proposal.revision);
  const accepted = entries.map(({ event }) => event).filter(({ outcome }) => outcome);
  const seqs = accepted.flatMap(({ outcome }) => outcome?.approvals.map(({ source }) => source.sequence) ?? []);
  const where = { roomId: access.room.id, seq: { in: seqs } };
  const lines = seqs.length > 0 ? await db.line.findMany({ where, select: { seq: true, content: true } }) : [];
  const revisions = seqs.length > 0 ? await record.entries("revision", { id: { in: accepted.map(keyOf) } }) : [];

  return (acceptance, { label, source }) => {
    const line = lines.find(({ seq }) => seq === source.sequence);
    const revision = revisions.find(({ id }) => id === keyOf(acceptance));
    if (!line || !revision) throw erasedMeanwhile();
    const warning = ageWarningOf(source.sequence, {
      created_after_sequence: revision.event.latestSeq,
      worded_after_sequence: acceptance.proposal.wordedAfterSeq,
    });
    return {
      participant_label: label,
      // Every message in a seated room needed a credential, and so does the owner's in any room.
      authenticated: rulesOf(access.room).hasSeats || source.author === OWNER_NAME,
      source_sequence: source.sequence,
      source_text: line.content,
      older_than_revision: warning !== undefined,
      warning,
      citation_url: citationUrl(record, source.id),
    };
  };
}

export function attestationOf(
  record: RecordReader,
  event: Acceptance,
  evidenceOf: EvidenceOf,
): AttestationView | undefined {
  if (!event.outcome) return undefined;
  return {
    attested_by: event.ownerLabel,
    note: ATTESTATION_NOTE,
    citations: event.outcome.approvals.map((approval) => {
      const { source_text: text, ...evidence } = evidenceOf(event, approval);
      return { ...evidence, source_excerpt: excerptOf(record, text) };
    }),
  };
}
