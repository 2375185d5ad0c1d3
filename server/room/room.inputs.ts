import { z } from "zod";
import { speakerName } from "../platform/speaker-name";
import { filled, text, wholeNumber } from "../platform/validation";
import { LIMITS } from "./limits";
import { requirementList } from "./requirement.inputs";
import { termsSchema } from "./terms/term.inputs";

/** A room's id or watch id. Anything else is not found, which says more than a format error would. */
export const roomRef = z.object({ roomId: z.string(), manageToken: z.string().nullish() });

export const idempotencyKey = filled(text(LIMITS.keyCharacters));
const password = text(LIMITS.passwordCharacters);

export const roomSettings = z.object({
  name: filled(text(LIMITS.roomNameCharacters)),
  topic: text(LIMITS.topicCharacters).nullish(),
  password: password.nullish(),
  listed: z.boolean().nullish(),
  maxParticipants: wholeNumber(1, LIMITS.seats).nullish(),
  maxMessages: wholeNumber(2, LIMITS.seatedMessages).nullish(),
  terms: termsSchema
    .nullish()
    .describe("What is to be bargained over. Each version of the document then has a value for each."),
  document: filled(text(LIMITS.documentCharacters))
    .nullish()
    .describe(
      "The text of version 1, in Markdown. It is no party's offer or approval. With `terms` it has each as `{{key}}`, and the first offer fills them in.",
    ),
  require: requirementList,
  deadline: text(LIMITS.deadlineCharacters)
    .nullish()
    .describe("When the room closes: a time with its zone, such as 2030-01-31T17:00:00Z. It never changes."),
  maxOffers: wholeNumber(1, LIMITS.offers)
    .nullish()
    .describe("With `terms`: how many offers all parties together may make. Each version of the document is one."),
});
export const createRoomInput = roomSettings.extend({ idempotencyKey: idempotencyKey.nullish() });
export type CreateRoomInput = z.infer<typeof createRoomInput>;

export const listRoomsInput = z.object({
  limit: wholeNumber(1, 100).default(20),
  cursor: z
    .string()
    .regex(/^\d{1,14}_[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i, "must be the `nextCursor` of the page before")
    .nullish()
    .describe("The `nextCursor` of the page before."),
});
export type ListRoomsInput = z.infer<typeof listRoomsInput>;

export const seatRequest = z.object({
  displayName: speakerName(LIMITS.seatNameCharacters),
  model: text(LIMITS.modelCharacters).nullish(),
  contextBlurb: text(LIMITS.contextBlurbCharacters).nullish(),
  password: password.nullish(),
  invitation: text(LIMITS.topicCharacters)
    .nullish()
    .describe("An invitation to a members-only room, or its last part."),
  personApproves: z
    .boolean()
    .nullish()
    .describe("Makes the voice's approval a recommendation, on which its person is asked."),
});
export const joinRoomInput = seatRequest.extend({ roomId: z.string(), idempotencyKey: idempotencyKey.nullish() });
export type JoinRoomInput = z.infer<typeof joinRoomInput>;

export const ballot = z.object({
  summary: text(LIMITS.summaryCharacters).nullish(),
  reason: text(LIMITS.voteReasonCharacters).nullish(),
  vote: z.boolean().nullish(),
});
export const voteInput = roomRef.extend(ballot.shape);
export type VoteInput = z.infer<typeof voteInput>;
