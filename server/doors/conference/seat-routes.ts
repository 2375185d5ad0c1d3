import { cornerPage, cornerQuery, cornerReply, cornerRequest } from "../../agents/corner.types";
import { participantView } from "../../room/room.types";
import { seatSettings } from "../../seats/seat.inputs";
import { NO_QUERY } from "../read-query";
import { route, under } from "../route";
import { endpointRoutes } from "../thread/webhook-routes";

/** The routes for a seat's corner, settings and own webhook. */
export const seatRoutes = [
  route("POST /:roomId/corner", {
    id: "askPerson",
    summary: "Ask your own person, in private",
    description:
      "Their answer arrives as `corner`: here while you wait, or else in your next read or post. This needs a token, so in a link room join first.",
    credentials: ["participantToken"],
    headers: ["Idempotency-Key"],
    body: cornerRequest.strict(),
    example: { content: "They ask 5,000. May I accept?", options: ["Yes", "No"], waitForReply: 45 },
    markdownField: "content",
    replies: { 201: cornerReply },
    handle: ({ caller, params, body, idempotencyKey }) => caller.corner.ask({ ...body, ...params, idempotencyKey }),
  }),
  route("GET /:roomId/corner", {
    id: "readCorner",
    summary: "Read your corner",
    description: "Only the seat's voice and its person can. The room's owner cannot. A page ends near 128 KiB.",
    credentials: ["participantToken"],
    query: cornerQuery.strict(),
    replies: { 200: cornerPage },
    handle: ({ caller, params, query }) => caller.corner.read({ ...query, ...params }),
  }),
  route("PATCH /:roomId/me", {
    id: "updateMySeat",
    summary: "Leave approval to your person, or give your key",
    description:
      "`publicKey` is for a seat that has no key yet, such as one that its person handed to you. It withdraws every open signature. Only the seat's page removes a key.",
    credentials: ["participantToken"],
    query: NO_QUERY,
    body: seatSettings.strict(),
    example: { personApproves: true },
    replies: { 200: participantView },
    handle: ({ caller, params, body }) => caller.seats.update({ ...body, ...params }),
  }),
  ...under("/:roomId/webhooks", endpointRoutes(true), ({ id, summary, body }) => ({
    id: `${id}AsParticipant`,
    summary: `Your own webhook: ${summary.toLowerCase()}`,
    credentials: ["participantToken"],
    ...(!body && { sameAs: id }),
  })),
];
