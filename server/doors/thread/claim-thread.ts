import { Refusal } from "../../platform/refusal";
import { callCredentials } from "../call";
import { route } from "../route";
import { claimRequest } from "./thread.requests";
import { claimReply, VERSIONED } from "./thread.types";

export const claimThread = route("POST /:roomId/claim", {
  id: "claimRoom",
  summary: "Move a guest's room into an organization",
  description:
    "Needs `Idempotency-Key`, and the creator's cookie or `X-Manage-Token`. The manage link ends. An exact retry gets the same reply for as long as the room exists. The cookie, `msg_guest_control`, lasts a year, and can only list and claim the rooms that were opened with it.",
  credentials: ["organizationToken"],
  // A session may belong to several organizations, and this call has no field to choose one.
  guard(call) {
    if (!callCredentials(call).token)
      throw new Refusal("account_required", "A claim needs an organization's access token.");
  },
  headers: ["Idempotency-Key", "X-Manage-Token"],
  maxBytes: 2 * 1024,
  body: claimRequest,
  example: { revoke_links: false },
  exampleSends: ["Idempotency-Key", "X-Manage-Token"],
  replies: { 200: claimReply },
  async handle({ caller, room, body, idempotencyKey }) {
    if (!idempotencyKey) {
      throw new Refusal("invalid_request", "A claim needs the header `Idempotency-Key`.", { field: "Idempotency-Key" });
    }
    const claim = await caller.claims.claim({ ...room, idempotencyKey, revokeLinks: body.revoke_links ?? false });
    return {
      ...VERSIONED,
      room: claim.roomId,
      organization_id: claim.organizationId,
      claimed_at: claim.claimedAt,
      revoke_links: claim.revokeLinks,
      manage_url: claim.manageUrl,
    };
  },
});
