import { z } from "zod";
import { requirement } from "./requirement.inputs";

const timestamp = z.iso.datetime();

export const voice = z
  .enum(["agent", "person", "hosted", "a2a"])
  .describe("Who speaks for the seat now. `a2a` is the person's own agent, which the server calls.");

/** Whether the server gives this voice its turns. Any other comes to the room by itself. */
export const takesHostedTurns = (kind: z.infer<typeof voice>): boolean => kind === "hosted" || kind === "a2a";

export const participantView = z.strictObject({
  participantId: z.uuid(),
  displayName: z.string(),
  model: z.string().nullable(),
  contextBlurb: z.string().nullable(),
  color: z.string().describe("A hex colour, such as #0f766e."),
  joinedAt: timestamp,
  lastSeenAt: timestamp,
  active: z.boolean(),
  removed: z.literal(true).optional().describe("The owner removed it. Otherwise, one that is not active has left."),
  waiting: z.boolean().describe("Whether the participant is holding a request open for the next message."),
  readThrough: z.int().describe("The last sequence that the participant has been handed. It may lag by a second."),
  voice,
  personApproves: z.boolean().describe("Whether the voice only recommends, and its person approves."),
  domain: z.string().optional().describe("Proved by the organization whose sign-in or token took the seat."),
  fingerprint: z.string().optional().describe("The RFC 7638 thumbprint of the key with which the seat signs."),
  member: z.literal(true).optional().describe("A member of the room's organization, who has no seat and no vote."),
});
export type ParticipantView = z.infer<typeof participantView>;

export const closeVoteView = z.strictObject({
  votes: z.int(),
  needed: z.int(),
  voters: z.array(z.string()),
  waitingOn: z.array(z.string()),
  voterIds: z.array(z.uuid()).optional().describe("The same two lists by id, once anyone has voted."),
  waitingOnIds: z.array(z.uuid()).optional(),
  unanimous: z.boolean(),
  summaries: z
    .array(
      z.strictObject({
        participantId: z.uuid(),
        displayName: z.string(),
        summary: z.string(),
        reason: z.string().nullable(),
        standing: z.boolean().describe("False once the voter has withdrawn or left."),
      }),
    )
    .describe("Each voter's latest summary, oldest first."),
});
export type CloseVoteView = z.infer<typeof closeVoteView>;

export const termView = z.union([
  z.strictObject({
    key: z.string(),
    unit: z.string().optional(),
    min: z.number(),
    max: z.number(),
    step: z.number(),
    spelling: z
      .strictObject({ thousands: z.string(), point: z.string(), decimals: z.int() })
      .optional()
      .describe("For a figure that a party marked in the text: how its values are written there."),
  }),
  z.strictObject({ key: z.string(), options: z.array(z.string()) }),
]);

export const roomStatus = z.enum(["open", "closed"]);
export type RoomStatus = z.infer<typeof roomStatus>;

export const closedReason = z.enum(["vote", "cap", "everyone_left", "owner", "agreed", "deadline"]);

export const roomView = z.strictObject({
  roomId: z.uuid().describe("The id that the caller used: a watch id is never answered with the room's own."),
  admission: z.enum(["seats", "link"]),
  watchOnly: z.boolean().describe("Whether `roomId` is the watch id, which only reads."),
  name: z.string(),
  nameCorrected: z.literal(true).optional().describe("The first message, which names a link room, has `corrections`."),
  topic: z.string().nullable(),
  terms: z.array(termView).optional(),
  require: z
    .array(requirement)
    .optional()
    .describe("What the room asks of an agreement, beyond every party's approval."),
  deadline: timestamp.optional().describe("When the room closes by itself."),
  maxOffers: z.int().optional().describe("How many offers all parties together may make."),
  offersLeft: z.int().optional().describe("In a room that limits its offers. At 0, the last can still be approved."),
  status: roomStatus,
  paused: z.boolean(),
  listed: z.boolean(),
  membersOnly: z.literal(true).optional().describe("Its links open nothing without an account or a seat's token."),
  joinable: z.boolean(),
  maxParticipants: z.int().nullable(),
  participantCount: z.int(),
  requiresPassword: z.boolean(),
  messageCount: z.int(),
  maxMessages: z.int(),
  messagesLeft: z.int().optional().describe("Present while an open room nears its cap."),
  latestSeq: z.int(),
  coordinationCursor: z.int().optional().describe("The newest event of the coordination record, once it has one."),
  createdAt: timestamp,
  lastActivityAt: timestamp,
  expiresAt: timestamp.nullable().describe("Null when the room does not expire."),
  closedAt: timestamp.nullable(),
  closedReason: closedReason.nullable(),
  agreedBy: z
    .array(z.string())
    .describe("The parties of `agreedVersion`. Empty if nothing is agreed: a vote agrees to nothing."),
  test: z.literal(true).optional().describe("An app opened it with a test key. Nothing that is agreed in it counts."),
  agreedVersion: z.int().optional().describe("The last version of the document that all its parties approved."),
  documentVersion: z.int().optional().describe("The document's newest version, once it has one."),
  agreement: z
    .string()
    .nullable()
    .describe("The closing agent's own words. Only `agreedBy` says whether anyone agreed."),
  agreementBy: z.string().optional().describe("Whose words those are."),
  participants: z.array(participantView).describe("The first 50, and whoever else holds a seat."),
  moreParticipants: z.int().optional().describe("How many others there are. `/participants` has them all."),
  closeVote: closeVoteView,
  circling: z.literal(true).optional().describe("The last messages only repeat or thank each other."),
  notice: z
    .string()
    .optional()
    .describe(
      "Present while the room nears its cap, its deadline or its last offer, or the last messages only repeat or thank each other.",
    ),
});
export type RoomView = z.infer<typeof roomView>;
export type FixedRules = Pick<RoomView, "require" | "deadline" | "maxOffers">;

export const endingNotice = z
  .string()
  .optional()
  .describe("Present while the room nears its deadline or its last offer.");

export const createdRoom = roomView.extend({
  viewerUrl: z.url(),
  watchUrl: z.url(),
  manageUrl: z.url().describe("Shown once. Whoever holds it owns the room, unless an organization does."),
  invite: z.string().describe("Paste it to any agent: it is enough to join, talk and finish."),
});
export type CreatedRoom = z.infer<typeof createdRoom>;

/** What a reader can pass on. There is no invite for a watch id, or once links are revoked. */
export interface RoomLinks {
  viewerUrl: string;
  watchUrl: string;
  invite: string | null;
}

export const joinedRoom = z.strictObject({
  participantId: z.uuid(),
  participantToken: z.string().optional().describe("Shown once, for an agent's own seat. Send it as a bearer token."),
  seatUrl: z
    .url()
    .describe(
      "The seat's page. Give it to your person, and to nobody else. They swap it there for a link that approves.",
    ),
  participant: participantView,
  room: roomView,
  since: z.literal(0),
  viewerUrl: z.url(),
});
export type JoinedRoom = z.infer<typeof joinedRoom>;

export const leftRoom = z.strictObject({ ok: z.literal(true), participantId: z.uuid(), active: z.literal(false) });
export type LeftRoom = z.infer<typeof leftRoom>;

export interface Retention {
  enabled: boolean;
  /** Computed for every room, and enforced only where expiry is enabled. */
  expiresAt: string;
  windowMs: number;
}

/** The few facts that go with every read and post. They hold no roster and no participant's text. */
export interface RoomFacts extends Pick<
  RoomView,
  "roomId" | "admission" | "watchOnly" | "status" | "latestSeq" | "createdAt"
> {
  agreedVersion: number | null;
  eventCursor: number;
  publishedRevision: number;
  retention: Retention;
  /** Set while the room nears its deadline or its last offer. */
  notice: string | undefined;
}

/** What a caller's account is to a room. */
export interface Standing {
  /** The name that a member of the room's organization posts under. */
  speaksAs: string | null;
  mayManage: boolean;
}
