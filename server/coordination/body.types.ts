import { z } from "zod";
import { filled, text, wholeNumber } from "../platform/validation";
import { LIMITS } from "../room/limits";

export const words = (maxCodePoints: number): z.ZodString => filled(text(maxCodePoints));
export const label = words(LIMITS.labelCharacters);
const sentence = words(2000);

const anyCase = (maxCodePoints: number): z.ZodString => words(maxCodePoints).overwrite((id) => id.toLowerCase());
export const id = anyCase(LIMITS.keyCharacters);
export const messageId = anyCase(512).describe("A message's id, or its sequence as text.");

export function listOf<Item extends z.ZodType>(item: Item, max: number, min = 0): z.ZodArray<Item> {
  return z.array(item).min(min, "must not be empty").max(max, `must have at most ${max} items`);
}

export const isDistinct = (values: string[]): boolean => new Set(values).size === values.length;

/** Treats null as absent, because many clients send it that way. */
export function optional<Value extends z.ZodType>(value: Value): z.ZodOptional<z.ZodNullable<Value>> {
  return value.nullish().overwrite((given) => given ?? undefined);
}

export const oneOf = (choices: readonly string[]): { error: (issue: { code?: string }) => string | undefined } => ({
  error: ({ code }) => (code === "invalid_union" ? `must be one of ${choices.join(", ")}` : undefined),
});

export const webUrl = text(2048).refine(
  (url) => /^https?:\/\//i.test(url) && URL.canParse(url),
  "must be a URL that starts with http:// or https://",
);

export const requestStatus = z.enum(["open", "in_progress", "blocked", "done", "withdrawn"]);
export type RequestStatus = z.infer<typeof requestStatus>;

export const requestBody = z
  .strictObject({
    title: optional(sentence).describe("Give a title, a purpose or both: each stands in for the other."),
    purpose: optional(sentence),
    owner_label: label.describe("Who owes the output."),
    requested_output: sentence,
    unknowns: listOf(sentence, 50),
    completion_criteria: listOf(sentence, 50),
    decision_impact: sentence,
  })
  .refine(({ title, purpose }) => title ?? purpose, { path: ["title"], error: "or `purpose` is required" });

export const evidence = z.strictObject({
  artifact_url: webUrl,
  location: optional(sentence),
  reported_verification: sentence,
  remaining_blockers: listOf(sentence, 50),
});

export const progressFields = z.strictObject({
  request_id: id,
  status: requestStatus,
  blockers: listOf(sentence, 50),
  evidence: listOf(evidence, 20),
  unverified_explanation: optional(sentence).describe("Why a request is done although there is no evidence."),
  reopen_reason: optional(sentence).describe("Why a done or withdrawn request is taken up again."),
});

const progressBody = progressFields.refine(
  (body) => body.status !== "done" || body.evidence.length > 0 || body.unverified_explanation,
  { path: ["evidence"], error: "or `unverified_explanation` is required when the status is done" },
);

export const panelBody = z.strictObject({
  purpose: sentence.nullable(),
  phase: sentence.nullable(),
  artifacts: listOf(z.strictObject({ title: sentence, role: label, url: webUrl }), 50),
  next_actions: listOf(z.strictObject({ description: sentence, owner_label: label }), 50),
});

export const decisionBody = z.strictObject({
  title: sentence,
  proposal_text: words(4000),
  required_approver_labels: listOf(label, 20, 1).refine(isDistinct, "must name each approver once"),
});

export const positionBody = z.strictObject({
  decision_proposal_id: id,
  decision_revision: wholeNumber(1),
  participant_label: label,
  statement: words(4000),
});

export const passagePath = listOf(
  z.union([label, wholeNumber(0)], { error: "must be a field's name or a list's index" }),
  8,
  1,
).describe('The way to one claim in a publication\'s body, such as ["artifacts", 0, "url"].');

export const correctionTarget = z.discriminatedUnion(
  "type",
  [
    z.strictObject({ type: z.literal("message"), message_id: messageId }),
    z.strictObject({ type: z.literal("publication"), published_revision: wholeNumber(1), claim_path: passagePath }),
  ],
  oneOf(["message", "publication"]),
);
export type CorrectionTarget = z.infer<typeof correctionTarget>;

export const correctionBody = z.strictObject({ target: correctionTarget, correction_text: words(8000) });

export const supersessionBody = z.strictObject({
  predecessor_accepted_record_id: id,
  successor_decision_id: id,
  successor_decision_revision: wholeNumber(1),
});

const BODIES = {
  "request.create": requestBody,
  "request.progress": progressBody,
  "panel.replace": panelBody,
  "decision.proposal": decisionBody,
  "decision.position": positionBody,
  "claim.correction": correctionBody,
  "decision.supersession": supersessionBody,
};

export type Kind = keyof typeof BODIES;
export type Bodies = { [Each in Kind]: z.infer<(typeof BODIES)[Each]> };
/** A kind with its own body. */
export type Content<Of extends Kind = Kind> = { [Each in Of]: { kind: Each; body: Bodies[Each] } }[Of];

export const KINDS = Object.keys(BODIES) as [Kind, ...Kind[]];

type Variant<Shape extends z.ZodRawShape, Of extends Kind = Kind> = {
  [Each in Of]: z.ZodObject<{ kind: z.ZodLiteral<Each>; body: (typeof BODIES)[Each] } & Shape, z.core.$strict>;
}[Of];

/** An object with these fields, a `kind` and that kind's `body`. */
export function withContent<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodDiscriminatedUnion<[Variant<Shape>, ...Variant<Shape>[]]> {
  const variants = KINDS.map((kind) => z.strictObject({ kind: z.literal(kind), body: BODIES[kind], ...shape }));
  return z.discriminatedUnion("kind", variants as [Variant<Shape>, ...Variant<Shape>[]], oneOf(KINDS));
}
