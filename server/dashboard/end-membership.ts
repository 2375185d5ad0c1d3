import { recordAudit } from "../accounts/organizations/audit";
import type { SignedIn } from "../accounts/organizations/change-organization";
import { checkRemoval, removeMember } from "../accounts/organizations/members";
import { withdrawOpenApproval } from "../documents/withdrawals";
import { endCredentials } from "../owner/manage-participants";
import { auditRoom, setMembersOnly } from "../owner/room-access";
import type { Transaction } from "../platform/database/database";
import { voidReceipts } from "../platform/retries";
import { newSeatKey } from "../room/access/seat-keys";
import { reviseRoom, type Edit } from "../room/changes/change-room";
import { vacateSeat } from "../room/participants/leave-room";
import { seatWithId } from "../room/room-state";
import type { Context } from "../room/trpc";
import { forgetPerson } from "../signers/seat-person";
import { disableEndpoints } from "../webhooks/disable-endpoints";
import { findHoldings, type HeldThing } from "./holdings";
import { HOLDINGS, type Holding, type RemovalInput } from "./holdings.types";

/** Returns the function that ends and audits each kind of holding. `person` names the member in the audit log. */
function endingsFor(
  { services, account: actor }: Context & SignedIn,
  organizationId: string,
  person: string,
): Record<Holding, (thing: HeldThing) => Promise<unknown>> {
  const { prisma } = services.db;
  const inRoom = ({ home }: HeldThing, change: (edit: Edit) => Promise<void>): Promise<unknown> =>
    reviseRoom(services, home.id, (draft, tx) => change({ draft, tx }));
  const auditApp = (tx: Transaction, action: string, { home }: HeldThing): Promise<void> =>
    recordAudit(tx, { organizationId, actor, action: `app.${action}`, detail: `${home.name}, made by ${person}` });
  const shut = (room: HeldThing): Promise<unknown> => inRoom(room, (edit) => setMembersOnly(edit, actor, true));

  async function endSeat(edit: Edit, seatId: string, holder = person): Promise<void> {
    const seat = seatWithId(edit.draft.room, seatId);
    if (seat.kind === "side") {
      // A side cannot leave its room, so it gets a key that only its app knows.
      const key = newSeatKey(services.keyring);
      edit.draft.updateParticipant(seat, { ...key, tokenHash: null, holderId: null, takerId: null });
      await withdrawOpenApproval(edit, seat, { only: ({ credential }) => credential !== "app_key", cause: "shut_out" });
      await forgetPerson(edit, seat);
      await voidReceipts(edit.tx, { roomId: seat.roomId, participantId: seatId });
    } else {
      await endCredentials(edit, seat);
      vacateSeat(edit.draft, seat, "removed");
    }
    await auditRoom(edit, actor, "seat_ended", holder);
  }

  return {
    links: shut,
    otherLinks: shut,
    seats: (seat) => inRoom(seat, (edit) => endSeat(edit, seat.id)),
    guests: (seat) => inRoom(seat, (edit) => endSeat(edit, seat.id, `a guest of ${person}`)),
    webhooks: (webhook) =>
      prisma.$transaction(async (tx) => {
        const { id } = webhook;
        await disableEndpoints(tx, { id });
        const roomId = (await tx.webhookEndpoint.findUnique({ where: { id } }))?.roomId;
        if (!roomId) return auditApp(tx, "webhook_disabled", webhook);
        await recordAudit(tx, { organizationId, actor, action: "room.webhook_disabled", detail: person, roomId });
      }),
    keys: (key) =>
      prisma.$transaction(async (tx) => {
        const { count } = await tx.appKey.deleteMany({ where: { id: key.id } });
        if (count > 0) await auditApp(tx, "key_revoked", key);
      }),
  };
}

/** Removes a member, or lets the caller leave, and ends the access that would otherwise outlast the membership. */
export async function endMembership(context: Context & SignedIn, { end, ...member }: RemovalInput): Promise<void> {
  const { prisma } = context.services.db;
  const { organizationId, userId } = member;
  const { role, label } = await checkRemoval(prisma, context.account, member);
  const endings = endingsFor(context, organizationId, label);
  async function sweep(): Promise<void> {
    const held = await findHoldings(prisma, member, role);
    for (const kind of HOLDINGS.filter((each) => end.includes(each))) {
      for (const thing of held[kind]) await endings[kind](thing);
    }
    await prisma.seatInvitation.deleteMany({ where: { inviterId: userId, usedAt: null, room: { organizationId } } });
  }
  // Each room needs its own commit. The member is removed only afterwards, so an interrupted removal can be repeated.
  await sweep();
  await removeMember(context, member);
  // A second pass catches anything that the member made or opened during the first.
  await sweep();
}
