import { Refusal } from "../platform/refusal";
import { roomNotFound, type Access } from "../room/access/access";
import { refuseIfLocked } from "../room/access/seat-locks";
import { rulesOf } from "../room/admission";
import type { HookRef } from "./webhook.inputs";

/** The endpoints that a caller may manage: the room's or, with `asSeat`, the caller's own. */
export interface EndpointScope {
  roomId: string;
  seatId: string | null;
  /** False if the caller may not see the owner's endpoints. */
  byOwner?: false;
}

export const actionFor = ({ asSeat }: HookRef): "identify" | "manageWebhooks" =>
  asSeat ? "identify" : "manageWebhooks";

export function scopeOf(access: Access, { asSeat }: HookRef): EndpointScope {
  const { room, isOwner, participant } = access;
  if (!asSeat || !participant) return { roomId: room.id, seatId: null, byOwner: isOwner ? undefined : false };
  if (rulesOf(room).belongsToApp) throw roomNotFound();
  refuseIfLocked(access);
  if (participant.leftAt) throw new Refusal("participant_left", "You have left this room.");
  if (room.webhooksLocked || room.linksRevokedAt) {
    throw new Refusal("webhooks_locked", "In this room only the owner manages webhooks.");
  }
  return { roomId: room.id, seatId: participant.id };
}
