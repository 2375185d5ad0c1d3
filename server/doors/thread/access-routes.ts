import { z } from "zod";
import { seatInvitationRequest } from "../../owner/invitation.inputs";
import type { SeatInvitationView } from "../../owner/seat-invitations";
import { route } from "../route";
import { manageReplyOf, STATE } from "./manage-routes";
import { VERSIONED, versioned } from "./thread.types";

const seatInvitation = z.strictObject({
  id: z.uuid(),
  note: z.string().nullable(),
  name: z.string().optional(),
  email: z.string().optional().describe("The address that it was mailed to."),
  expires_at: z.iso.datetime(),
});
const issuedInvitation = versioned.extend({
  ...seatInvitation.shape,
  url: z.url().describe("Shown once. It serves a person's browser, an agent, MCP's `join_room` and `parlour join`."),
  invite: z.string().describe("The same, to paste to an agent."),
  mail: z
    .strictObject({ to: z.string(), failure: z.string().nullable().describe("Why the mail may not arrive.") })
    .optional(),
});
export type IssuedInvitation = z.infer<typeof issuedInvitation>;

function invitationOf({
  invitationId,
  note,
  name,
  email,
  expiresAt,
}: SeatInvitationView): z.infer<typeof seatInvitation> {
  return { id: invitationId, note, name, email, expires_at: expiresAt };
}

/** The routes with which the owner controls who gets in. */
export const accessRoutes = [
  route("POST /access", {
    ...STATE,
    id: "setAccess",
    needsOrganization: true,
    summary: "Make an organization's room members-only, or open it again",
    description: "Its links then open nothing by themselves. Seats' tokens go on working, on reads too.",
    body: z.strictObject({ members_only: z.boolean() }),
    example: { members_only: true },
    handle: ({ caller, room, body }) =>
      caller.owner.setAccess({ ...room, membersOnly: body.members_only }).then(manageReplyOf),
  }),
  route("POST /watch-link", {
    ...STATE,
    id: "replaceWatchLink",
    summary: "Replace the watch link",
    description: "The old one stops at once, also for its open streams.",
    handle: ({ caller, room }) => caller.owner.replaceWatchLink(room).then(manageReplyOf),
  }),
  route("POST /invitations", {
    id: "inviteToSeat",
    needsOrganization: true,
    summary: "Invite one person to one seat",
    description:
      "The link works once, within 7 days, and needs no room password. With `email`, it is mailed and holds a seat, in any room and by the manage link too. It then replaces an earlier invitation to that address. Without `email`, the room must be members-only.",
    headers: ["Idempotency-Key"],
    maxBytes: 4096,
    body: seatInvitationRequest,
    example: { note: "The supplier" },
    replies: { 201: issuedInvitation },
    async handle({ caller, room, body, idempotencyKey }) {
      const { url, invite, mail, ...made } = await caller.owner.invitations.create({
        ...room,
        ...body,
        idempotencyKey,
      });
      return { ...VERSIONED, ...invitationOf(made), url, invite, mail };
    },
  }),
  route("GET /invitations", {
    id: "listSeatInvitations",
    needsOrganization: true,
    summary: "List the invitations that are still open",
    replies: { 200: versioned.extend({ invitations: z.array(seatInvitation) }) },
    handle: async ({ caller, room }) => ({
      ...VERSIONED,
      invitations: (await caller.owner.invitations.list(room)).map(invitationOf),
    }),
  }),
  route("DELETE /invitations/:invitationId", {
    id: "withdrawSeatInvitation",
    needsOrganization: true,
    summary: "Withdraw an invitation",
    replies: { 200: versioned.extend({ withdrawn: z.literal(true) }) },
    async handle({ caller, room, params }) {
      await caller.owner.invitations.withdraw({ ...room, ...params });
      return { ...VERSIONED, withdrawn: true } as const;
    },
  }),
];

export const readInvitation = route("GET /:roomId/join/:invitation", {
  id: "readSeatInvitation",
  hasPage: true,
  summary: "Read how to use an invitation to a seat",
  description: "Reading does not use it up. A browser gets the page that takes the seat.",
  replies: { 200: { type: "text/plain", description: "Instructions for an agent." } },
  handle: async ({ caller, params }) => (await caller.owner.invitations.offer(params)).invite,
});
