import { setImmediate } from "node:timers/promises";
import type { Transaction } from "../platform/database/database";
import { Prisma } from "../platform/database/generated/client";
import { reviseRoom } from "../room/changes/change-room";
import type { RoomDraft } from "../room/changes/room-draft";
import { seatWithId, type Participant } from "../room/room-state";
import type { CommitHook, RoomWriting } from "../room/services";

interface SeatDomain {
  id: string;
  roomId: string;
  domain: string | null;
}

/** Finds the seats in open rooms that show the wrong domain. A former member's seat should show none. */
function seatsWithWrongDomain(db: Transaction, roomId?: string): Promise<SeatDomain[]> {
  return db.$queryRaw`
    SELECT seat.id, seat."roomId", proved."verifiedDomain" AS domain
    FROM "Participant" AS seat
    LEFT JOIN "Organization" AS proved ON proved.id = seat."organizationId" AND proved."verifiedDomain" IS NOT NULL
      AND (coalesce(seat."holderId", seat."userId") IS NULL OR EXISTS (
        SELECT FROM "Membership" WHERE "organizationId" = proved.id AND "userId" = coalesce(seat."holderId", seat."userId")))
    WHERE seat."organizationId" IS NOT NULL AND seat.domain IS DISTINCT FROM proved."verifiedDomain"
      AND EXISTS (SELECT FROM "Room" WHERE id = seat."roomId" AND "closedAt" IS NULL)
      ${roomId ? Prisma.sql`AND seat."roomId" = ${roomId}::uuid` : Prisma.empty}`;
}

/** Corrects the domains shown on seats. Approvals and closed rooms keep the domain that they had. */
export async function updateSeatDomains(services: RoomWriting): Promise<void> {
  for (const roomId of new Set((await seatsWithWrongDomain(services.db.prisma)).map((seat) => seat.roomId))) {
    if (services.hub.closed) return;
    await reviseRoom(services, roomId, async (draft, tx) => {
      for (const { id, domain } of await seatsWithWrongDomain(tx, roomId))
        draft.updateParticipant(seatWithId(draft.room, id), { domain });
    });
    // The embedded database blocks the event loop, so requests get a turn between rooms.
    await setImmediate();
  }
}

function newMembersIn({ room, addedParticipantIds }: RoomDraft): Participant[] {
  if (addedParticipantIds.size === 0) return [];
  return room.participants.filter(({ id, kind }) => kind === "member" && addedParticipantIds.has(id));
}

/** A member who posts under their account, in their organization's room, shows its domain as a seat does. */
export const memberDomainsHook: CommitHook = {
  concerns: (draft) => newMembersIn(draft).length > 0,
  async run(tx, draft) {
    const { organizationId } = draft.room;
    const organization = organizationId ? await tx.organization.findUnique({ where: { id: organizationId } }) : null;
    for (const member of newMembersIn(draft))
      draft.updateParticipant(member, { organizationId, domain: organization?.verifiedDomain ?? null });
  },
};
