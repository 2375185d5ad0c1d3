import { z } from "zod";
import { speakerName } from "../platform/speaker-name";
import { wholeNumber } from "../platform/validation";
import { LIMITS } from "../room/limits";
import { cursor, waitSeconds } from "../room/log/message.inputs";
import { idempotencyKey, roomRef } from "../room/room.inputs";
import {
  passagePath,
  id,
  isDistinct,
  KINDS,
  label,
  listOf,
  messageId,
  oneOf,
  optional,
  requestStatus,
  webUrl,
  withContent,
  words,
} from "./body.types";

export const BATCH_PROPOSALS = 20;

const speaker = speakerName(LIMITS.labelCharacters);
const retried = { client_retry_id: idempotencyKey.describe("Sending the same request again is then safe.") };
const based = { base_revision: cursor.describe("The `published_revision` that you last read.") };
const cited = { source_message_ids: listOf(messageId, 50) };
const actor = { actor_label: optional(speaker).describe("Who speaks. A participant's token overrules it.") };

export const proposalRequest = withContent({ ...retried, ...actor, ...based, ...cited });
export type ProposalRequest = z.infer<typeof proposalRequest>;

export const reviseRequest = withContent({
  ...retried,
  ...actor,
  ...based,
  ...cited,
  revision: optional(wholeNumber(1)).describe(
    "The revision that this replaces. If there is a newer one, it is refused.",
  ),
});

const exactRevision = { ...retried, owner_label: speaker, revision: wholeNumber(1), ...based };

export const rebaseRequest = z.strictObject(exactRevision);

export const decisionPublication = z.discriminatedUnion(
  "mode",
  [
    z.strictObject({ mode: z.literal("recommendation") }),
    z.strictObject({
      mode: z.literal("acceptance"),
      owner_attestation: z.literal(true, "must be true"),
      approvals: listOf(z.strictObject({ participant_label: label, source_message_id: messageId }), 20, 1),
    }),
  ],
  oneOf(["recommendation", "acceptance"]),
);
export type DecisionPublication = z.infer<typeof decisionPublication>;

export const publishRequest = z.strictObject({
  ...exactRevision,
  proposal_id: id,
  decision_publication: optional(decisionPublication).describe("Required for a decision, and forbidden otherwise."),
  allow_stale: optional(z.boolean()).describe("Publishes as it stands what was written against an earlier revision."),
});
export type PublishRequest = z.infer<typeof publishRequest>;

const ONE_PUBLICATION = { proposal_id: true, revision: true, decision_publication: true } as const;

export const batchRequest = publishRequest.omit(ONE_PUBLICATION).extend({
  proposals: listOf(publishRequest.pick(ONE_PUBLICATION), BATCH_PROPOSALS, 1).refine(
    (all) => isDistinct(all.map(({ proposal_id }) => proposal_id)),
    "must name each proposal once",
  ),
});

export const rejectRequest = z.strictObject({
  ...retried,
  owner_label: speaker,
  revision: wholeNumber(1),
  reason: words(2000),
});

export const withdrawRequest = z.strictObject({
  ...retried,
  ...actor,
  revision: optional(wholeNumber(1)).describe("If there is a newer one, it is refused."),
  reason: optional(words(2000)),
});

export const disputeKind = z.enum(["dispute", "approval_withdrawal"]);

export const disputeRequest = z
  .strictObject({
    ...retried,
    ...actor,
    accepted_record_id: id,
    kind: disputeKind,
    statement: words(8000),
    approval_record_id: optional(id),
    ...cited,
  })
  .refine((report) => Boolean(report.approval_record_id) === (report.kind === "approval_withdrawal"), {
    path: ["approval_record_id"],
    error: "is required for an approval_withdrawal, and forbidden for a dispute",
  });
export type DisputeRequest = z.infer<typeof disputeRequest>;

export const reviewBody = z.strictObject({
  report_id: id,
  disposition: z.enum(["acknowledged", "rejected"]),
  rationale: words(8000),
});
export type ReviewBody = z.infer<typeof reviewBody>;

export const reviewRequest = reviewBody
  .omit({ report_id: true })
  .extend({ ...retried, owner_label: speaker, ...based, ...cited });

export const assignment = z.strictObject({
  ...retried,
  ...actor,
  to: label.describe("The name of the participant who is to do it."),
  task: words(2000),
  done_when: optional(words(2000)),
});

export const taskReport = z.strictObject({
  ...retried,
  ...actor,
  status: requestStatus,
  note: words(2000).describe("The result, or what blocks the work."),
  url: optional(webUrl).describe("Where the result is."),
});
export type TaskReport = z.infer<typeof taskReport>;

/** `asOwner` speaks in the owner's voice. The manage link implies it. */
const speakerRef = roomRef.extend({ asOwner: z.boolean().optional() });

export const proposeInput = speakerRef.extend({ request: proposalRequest });
export type ProposeInput = z.infer<typeof proposeInput>;
export const reviseInput = speakerRef.extend({ id, request: reviseRequest });
export type ReviseInput = z.infer<typeof reviseInput>;
export const rebaseInput = roomRef.extend({ id, request: rebaseRequest });
export type RebaseInput = z.infer<typeof rebaseInput>;
export const publishInput = roomRef.extend({ request: publishRequest });
export type PublishInput = z.infer<typeof publishInput>;
export const batchInput = roomRef.extend({ request: batchRequest });
export type BatchInput = z.infer<typeof batchInput>;
export const rejectInput = roomRef.extend({ id, request: rejectRequest });
export type RejectInput = z.infer<typeof rejectInput>;
export const withdrawInput = speakerRef.extend({ id, request: withdrawRequest });
export type WithdrawInput = z.infer<typeof withdrawInput>;
export const disputeInput = speakerRef.extend({ request: disputeRequest });
export type DisputeInput = z.infer<typeof disputeInput>;
export const reviewInput = roomRef.extend({ id, request: reviewRequest });
export type ReviewInput = z.infer<typeof reviewInput>;

export const assignInput = roomRef.extend({ request: assignment });
export type AssignInput = z.infer<typeof assignInput>;
export const taskReportInput = speakerRef.extend({ id, request: taskReport });
export type TaskReportInput = z.infer<typeof taskReportInput>;

export const momentInput = roomRef.extend({
  through: cursor.optional().describe("The moment to read at. Keep it the same from page to page."),
});
export type MomentInput = z.infer<typeof momentInput>;

export const pageInput = momentInput.extend({
  after: cursor.default(0).describe("The `next_after` of the page before."),
  limit: wholeNumber(1, 100).default(20),
});
export type PageInput = z.infer<typeof pageInput>;

export const detailInput = pageInput.extend({ id });
export type DetailInput = z.infer<typeof detailInput>;

export const proposalStatus = z.enum(["pending", "published", "superseded", "rejected", "withdrawn"]);

export const proposalsInput = pageInput.extend({
  kind: z.enum(KINDS).optional(),
  status: proposalStatus.exclude(["superseded"]).optional(),
});
export const revisionInput = roomRef.extend({ id, revision: wholeNumber(1) });
export const requestsInput = pageInput.extend({ owner_label: label.optional(), status: requestStatus.optional() });
export const panelInput = momentInput.extend({ revision: wholeNumber(1).optional() });
export const recordInput = momentInput.extend({ id, recordId: id });
export const publicationInput = momentInput.extend({ revision: wholeNumber(1) });
export const eventsInput = pageInput.extend({ wait: waitSeconds.default(0) });

export const correctionsInput = pageInput.extend({
  target_type: z.enum(["message", "publication"]).optional(),
  target_message_id: messageId.optional(),
  target_published_revision: wholeNumber(1).optional(),
  target_claim_path: passagePath.optional(),
  standing_at: wholeNumber(1)
    .optional()
    .describe("A publication. Gives its own corrections, and earlier ones of the claims that it still makes."),
});

export const disputesInput = pageInput.extend({
  accepted_record_id: id.optional(),
  kind: disputeKind.optional(),
  status: z.enum(["unresolved", "reviewed"]).optional(),
});

export const supersessionsInput = pageInput.extend({
  predecessor_accepted_record_id: id.optional(),
  successor_decision_id: id.optional(),
});

export const authorInput = roomRef.extend({ author: label, before: wholeNumber(1).optional() });

export const EXPORT_SECTIONS = [
  "requests",
  "request_history",
  "panel_history",
  "proposals",
  "decisions",
  "decision_history",
  "positions",
  "accepted_records",
  "approval_evidence",
  "publications",
  "corrections",
  "disputes",
  "dispute_reviews",
  "supersessions",
  "events",
] as const;
export type ExportSection = (typeof EXPORT_SECTIONS)[number];

export const sectionInput = pageInput.extend({ section: z.enum(EXPORT_SECTIONS) });
