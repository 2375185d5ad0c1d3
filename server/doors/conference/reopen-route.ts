import { reopenRequest } from "../../owner/owner.inputs";
import { roomView } from "../../room/room.types";
import { NO_QUERY } from "../read-query";
import { route } from "../route";

/** The declaration that this route shares with the same route under the manage link. */
export const REOPENING = {
  summary: "Open vacated seats again",
  description:
    "Unseals the room. A newcomer inherits no vote or approval, and the former holder stays a party to the document. Removing a participant this way does not carry a vote to close. If you may retry, give its id, because by then its name may be the newcomer's.",
  maxBytes: 4 * 1024,
  query: NO_QUERY,
  body: reopenRequest.strict(),
  example: { participant: "Worker 2" },
};

export const reopenRoute = route("POST /:roomId/seats/reopen", {
  ...REOPENING,
  id: "reopenRoomSeats",
  headers: ["X-Manage-Token"],
  exampleSends: ["X-Manage-Token"],
  replies: { 200: roomView },
  handle: async ({ caller, room, body }) => (await caller.owner.reopenSeats({ ...room, ...body })).room,
});
