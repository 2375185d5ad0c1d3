import { createHash } from "node:crypto";

/**
 * The id by which statements and certificates name a room's agreement. It is a hash of the room's random id, so it opens
 * nothing, and a party can tell that a statement is about its own room.
 */
export function agreementIdOf(roomId: string): string {
  return createHash("sha256").update(`parlour agreement ${roomId}`).digest("base64url").slice(0, 22);
}
