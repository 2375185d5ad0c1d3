import { deadInvitation } from "../../accounts/organizations/invitations";
import type { Transaction } from "../../platform/database/database";
import type { SeatInvitation } from "../../platform/database/generated/client";
import { Refusal } from "../../platform/refusal";
import { invitationIn } from "../room-address";
import { presentIn, type RoomState } from "../room-state";
import type { Uses } from "../services";

/** This also finds a used invitation, because the join that used it may be retried. */
export async function findSeatInvitation(
  { db, keyring }: Uses<"db" | "keyring">,
  roomId: string,
  given: string,
): Promise<SeatInvitation> {
  const where = { tokenHash: keyring.hash(invitationIn(given) ?? ""), expiresAt: { gt: new Date() } };
  const invitation = await db.prisma.seatInvitation.findUnique({ where });
  if (invitation?.roomId !== roomId.toLowerCase()) throw deadInvitation();
  return invitation;
}

/** Call it in the commit that takes the seat. */
export async function spendSeatInvitation(tx: Transaction, { id }: SeatInvitation, seatId: string): Promise<void> {
  const { count } = await tx.seatInvitation.updateMany({
    where: { id, usedAt: null },
    data: { usedAt: new Date(), seatId },
  });
  if (count === 0) throw deadInvitation();
}

/** Each open invitation that was made out to an address holds one of the free seats. */
export async function refuseIfSeatsAreHeld(tx: Transaction, room: RoomState): Promise<void> {
  const free = (room.maxParticipants ?? Infinity) - presentIn(room).length;
  if (free === Infinity) return;
  const where = { roomId: room.id, email: { not: null }, usedAt: null, expiresAt: { gt: new Date() } };
  if ((await tx.seatInvitation.count({ where })) < free) return;
  const hint = "An invited person uses the link in their mail. The room's owner can withdraw an invitation.";
  throw new Refusal("room_full", "Every free seat is held for someone who was invited by e-mail.", {}, hint);
}
