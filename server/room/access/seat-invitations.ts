import { deadInvitation } from "../../accounts/organizations/invitations";
import type { Transaction } from "../../platform/database/database";
import type { SeatInvitation } from "../../platform/database/generated/client";
import { invitationIn } from "../room-address";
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
