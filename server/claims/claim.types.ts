import { z } from "zod";
import { idempotencyKey, roomRef } from "../room/room.inputs";

export const claimInput = roomRef.extend({
  /** By default, the organization that the caller works in. */
  organizationId: z.guid().toLowerCase().optional(),
  revokeLinks: z.boolean(),
  idempotencyKey,
});
export type ClaimInput = z.infer<typeof claimInput>;

export interface ClaimedRoom {
  roomId: string;
  organizationId: string;
  claimedAt: string;
  revokeLinks: boolean;
  manageUrl: string;
}
