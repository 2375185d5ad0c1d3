import { z } from "zod";
import { wordQuery } from "../contracts/word-out/word.inputs";
import { mandateSchema } from "../agents/bargainer/mandate.inputs";
import { briefFields } from "../agents/brief.inputs";
import { remoteAgent } from "../agents/remote/remote.inputs";
import { agentsKey, signatureField } from "../keys/key.inputs";
import { isReservedName, nameKeyOf } from "../platform/names";
import { speakerName } from "../platform/speaker-name";
import { filled, text, wholeNumber } from "../platform/validation";
import { instant } from "../retention/retention.types";
import { cursor, waitSeconds } from "../room/log/message.inputs";
import { personDetails } from "../room/participants/who-signs";
import { idempotencyKey, roomSettings } from "../room/room.inputs";
import { voice } from "../room/room.types";
import { valuesSchema } from "../room/terms/term.inputs";
import { createWebhookRequest, rotateRequest } from "../webhooks/webhook.inputs";
import { hostedStatus } from "./hosted.types";
import { APP_LIMITS as LIMITS } from "./limits";

// The bodies and queries of the apps API.

/** A label is used in URL paths, where a client would resolve `.` and `..`. */
const label = speakerName(LIMITS.refCharacters).refine((given) => !/^\.\.?$/.test(given), "must not be dots alone");
const name = speakerName(LIMITS.nameCharacters);
const unreserved = (schema: z.ZodString): z.ZodString =>
  schema.refine((given) => !isReservedName(given), "is kept for the room's own voice");
const message = filled(text(LIMITS.messageCharacters));
const version = wholeNumber(0, 2 ** 31 - 1);

export const agentRequest = z.object({
  key: label.describe("Saving the same key again updates the template."),
  name,
  instructions: filled(text(LIMITS.instructionsCharacters)),
});
export type AgentRequest = z.infer<typeof agentRequest>;

const scriptedMove = z.strictObject({
  move: z.enum(["say", "write_document", "ask_my_side", "done", "give_up"]),
  text: text(LIMITS.messageCharacters).optional(),
  document: text(LIMITS.documentCharacters).optional().describe("For `write_document`, the whole text."),
  values: valuesSchema.optional().describe("For `write_document` in a room with `terms`, the offer."),
  options: z.array(text(LIMITS.optionCharacters)).max(LIMITS.options).optional().describe("For `ask_my_side`."),
});
export type ScriptedMove = z.infer<typeof scriptedMove>;

type Voice = z.infer<typeof voice>;
export const voiceOf = (given: { voice?: Voice | null; a2a?: unknown }): Voice =>
  given.voice ?? (given.a2a ? "a2a" : "hosted");

const side = z
  .object({
    ref: unreserved(label).describe("Your own opaque name for the side. No model sees it."),
    name: unreserved(name),
    brief: filled(text(LIMITS.briefCharacters))
      .nullish()
      .describe("Only this side's hosted agent reads it, and no reply holds it."),
    agent: label.nullish().describe("The key of a template."),
    secrets: briefFields.secrets,
    voice: voice
      .nullish()
      .describe("Who speaks for the side: by default `hosted`, or a `person`, or their `agent`. With `a2a`, that."),
    a2a: remoteAgent.nullish().describe("The side's own A2A agent, which Parlour calls in place of a model."),
    person_approves: z
      .boolean()
      .nullish()
      .describe("By default true. With false, the side's agent approves by itself."),
    person: personDetails
      .nullish()
      .describe(
        "Who signs for the side. The other side sees it, and the certificate states it as declared by the app.",
      ),
    public_key: agentsKey
      .nullish()
      .describe("The side's own Ed25519 key, as a public JWK. The side then approves only with a `signature`."),
    mandate: briefFields.mandate.describe(
      "The side's limits on the room's terms, which no agent of it can pass. For a hosted side, code then chooses the offers.",
    ),
    script: z
      .array(scriptedMove)
      .max(LIMITS.scriptMoves, `must list at most ${LIMITS.scriptMoves} moves`)
      .nullish()
      .describe("With a test key: the hosted agent's moves, in place of a model's."),
  })
  .superRefine((given, context) => {
    const refuse = (field: string, message: string): void =>
      context.addIssue({ code: "custom", path: [field], message });
    if ((voiceOf(given) === "a2a") !== Boolean(given.a2a))
      refuse("a2a", "goes with the voice `a2a`, and with no other");
    for (const field of ["brief", "agent", "secrets", "script"] as const)
      if (given.a2a && given[field]) refuse(field, "cannot stand beside `a2a`, whose agent is instructed by its owner");
    if (voiceOf(given) !== "hosted" || given.mandate || given.script) return;
    const message = "is required for a hosted side that has no `mandate`";
    for (const field of ["brief", "agent"] as const) if (!given[field]) refuse(field, message);
  });
export type SideRequest = z.infer<typeof side>;

const metadata = z
  .record(
    filled(text(LIMITS.metadataKeyCharacters)),
    z.union([text(LIMITS.metadataValueCharacters), z.number(), z.boolean()], "must be text, a number, true or false"),
    { error: ({ code }) => (code === "invalid_key" ? keyRule() : "must be an object") },
  )
  .refine((given) => Object.keys(given).length <= LIMITS.metadataKeys, `must have at most ${LIMITS.metadataKeys} keys`);

function keyRule(): string {
  return `must be a key of 1 to ${LIMITS.metadataKeyCharacters} characters`;
}

export const openRoomRequest = z.object({
  goal: filled(text(LIMITS.goalCharacters)).describe("Both sides read it."),
  sides: z
    .array(side)
    .length(2, "must have exactly two entries")
    .refine(([first, second]) => !first || first.ref !== second?.ref, "must have different refs")
    .refine(
      ([first, second]) => !first || !second || nameKeyOf(first.name) !== nameKeyOf(second.name),
      "must have different names",
    ),
  metadata: metadata.nullish(),
  max_turns: wholeNumber(1, LIMITS.turns)
    .nullish()
    .describe(
      `The hosted agents' moves. By default ${LIMITS.defaultTurns}, and more with a mandate or with \`max_offers\`.`,
    ),
  terms: roomSettings.shape.terms,
  document: roomSettings.shape.document,
  require: roomSettings.shape.require,
  deadline: roomSettings.shape.deadline,
  max_offers: roomSettings.shape.maxOffers,
});
export type OpenRoomRequest = z.infer<typeof openRoomRequest>;

export const listRoomsQuery = z.object({
  metadata: metadata.optional().describe("Written `metadata.<key>=<value>`. A room must match every one."),
  status: hostedStatus.optional(),
  before: z.string().optional().describe("The id of the last room on the page before."),
  limit: wholeNumber(1, LIMITS.pageRooms).default(LIMITS.pageRooms),
});
export type ListRoomsQuery = z.infer<typeof listRoomsQuery>;

export const roomQuery = z.object({
  wait: waitSeconds.default(0).describe("Seconds to hold the request while the room's status is `while`."),
  while: hostedStatus.default("talking"),
});
export type RoomQuery = z.infer<typeof roomQuery>;

export const messagesQuery = z.object({
  side: z.string().optional().describe("A side's ref, whose corner is included. Without it, only the talks."),
  after: z
    .string()
    // In a query that was not encoded, the zone's + arrives as a space.
    .overwrite((time) => time.replace(/(:\d\d(?:\.\d+)?) (\d\d:?\d\d)$/, "$1+$2"))
    .pipe(instant)
    .optional(),
  limit: wholeNumber(1, LIMITS.pageMessages).default(LIMITS.pageMessages),
  wait: waitSeconds.default(0).describe("Seconds to hold the request while there is nothing new."),
});
export type MessagesQuery = z.infer<typeof messagesQuery>;

export const decisionRequest = z.object({
  choice: message.describe("One of the options, or free text."),
  version: version.nullish().describe("With the choice `approve`, the version that the side was shown."),
  question_id: version.nullish().describe("That of the question which the side was shown."),
});
export type DecisionRequest = z.infer<typeof decisionRequest>;
export const approvalRequest = z.object({
  version,
  approve: z.boolean().nullish().describe("false withdraws the side's approval, until the room is agreed."),
  signature: signatureField,
});
export type ApprovalRequest = z.infer<typeof approvalRequest>;
export const sideMessageRequest = z.object({
  text: message,
  channel: z
    .enum(["corner", "talks"])
    .nullish()
    .describe("By default `corner`. Only a `person` speaks in the `talks`."),
});
export type SideMessageRequest = z.infer<typeof sideMessageRequest>;
export const mandateRequest = z.object({ mandate: mandateSchema.describe("It replaces the whole mandate.") });
export type MandateRequest = z.infer<typeof mandateRequest>;
export const seatRequest = z.object({
  replace: z.boolean().nullish().describe("true makes a new link, and ends the one before."),
});
export type SeatRequest = z.infer<typeof seatRequest>;

export const webhookRequest = z.object({
  ...createWebhookRequest.pick({ url: true, headers: true }).shape,
  ...rotateRequest.shape,
});
export type WebhookRequest = z.infer<typeof webhookRequest>;

export const retriable = z.object({ idempotencyKey: idempotencyKey.nullish() });
export type Retriable = z.infer<typeof retriable>;
/** Any string is accepted, so that a malformed id gets "not found" instead of a format error. */
export const hostedRoomRef = z.object({ id: z.string() });
export const sideRef = hostedRoomRef.extend({ ref: z.string(), ...retriable.shape });
export type SideRef = z.infer<typeof sideRef>;
export const agentRef = z.object({ key: text(LIMITS.refCharacters) });
export const documentRef = hostedRoomRef.extend({ version });
export const appWordQuery = z.object({ version: wordQuery.shape.version, diff_from: wordQuery.shape.diffFrom });
export const logQuery = hostedRoomRef.extend({ after: cursor.default(0), through: cursor.optional() });
export type LogQuery = z.infer<typeof logQuery>;
