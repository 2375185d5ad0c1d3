import { Refusal } from "../../platform/refusal";
import { rulesOf } from "../admission";
import type { Room } from "../room-state";

/** Whether the room link and the watch link open the room by themselves. */
function linksAreOpen({ linksRevokedAt, membersOnly }: Room): boolean {
  return !linksRevokedAt && !membersOnly;
}

/** Whether anyone with the room's link may manage its webhooks. */
export function webhooksAreOpen(room: Room): boolean {
  return rulesOf(room).hasOpenWebhooks && !room.webhooksLocked && linksAreOpen(room);
}

/** Call this before handing out any new way into the room. */
export function refuseIfLinksRevoked({ linksRevokedAt }: Room): void {
  if (linksRevokedAt) throw new Refusal("links_closed", "This room's links were revoked for good.");
}

export function refuseListing(room: Room): void {
  refuseIfLinksRevoked(room);
  if (!room.membersOnly) return;
  const hint = 'Leave it unlisted, or first open it with POST /{room}/manage/access {"members_only": false}.';
  throw new Refusal("links_closed", "A members-only room cannot be listed in the lobby.", { field: "listed" }, hint);
}

/** Whether a stranger who knew the room's id could write to it. */
export function admitsStrangers(room: Room): boolean {
  return !rulesOf(room).hasSeats || !(room.passwordHash || room.sealedAt || room.closedAt);
}

/** The lobby shows a sealed room's own id, and strangers may have kept it. So its seats reopen only with a password. */
export function reopensOnlyWithPassword({ wasListed, sealedAt, passwordHash }: Room): boolean {
  return wasListed && sealedAt !== null && !passwordHash;
}
