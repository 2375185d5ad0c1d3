import { EVERYONE } from "../documents/choose-parties";
import { partiesOf } from "../documents/parties";
import { currentFacts, type VersionFacts } from "../documents/versions";
import { mustSign } from "../keys/seat-key";
import type { Transaction } from "../platform/database/database";
import type { Prisma } from "../platform/database/generated/client";
import { rulesOf } from "../room/admission";
import { lacksAddress } from "../room/participants/required-address";
import { seatWithId, termsOf, type RoomState } from "../room/room-state";
import { plainTemplate } from "../room/terms/term-text";

// Decides what a hosted voice may approve alone. Its person must have endorsed anything that it cannot judge.

/**
 * Whether the seat's person wrote the first of these versions, or approved any. Writing a later one does not count,
 * because an offer of new values keeps the text and the parties without the person having read them.
 */
async function personEndorsed(
  db: Transaction,
  seatId: string,
  where: Prisma.DocumentVersionWhereInput,
): Promise<boolean> {
  const select = { authorId: true, byPerson: true };
  const first = await db.documentVersion.findFirst({ where, orderBy: { version: "asc" }, select });
  if (first?.authorId === seatId && first.byPerson) return true;
  const byPerson: Prisma.ApprovalWhereInput = { participantId: seatId, credential: { in: ["seat_page", "app_key"] } };
  return (await db.documentVersion.count({ where: { ...where, approvals: { some: byPerson } } })) > 0;
}

/**
 * A mandate covers only values, so the text around them must be the server's default or endorsed by the person.
 * An app acts for both of its sides, so the text that it opened the room with counts too. Another room's maker may be the other party.
 */
export async function trustsWords(
  db: Transaction,
  room: RoomState,
  seatId: string,
  template: string,
): Promise<boolean> {
  if (template === plainTemplate(termsOf(room))) return true;
  const opening = { roomId: room.id, authorId: null, template };
  if (rulesOf(room).belongsToApp && (await db.documentVersion.count({ where: opening })) > 0) return true;
  return personEndorsed(db, seatId, { roomId: room.id, OR: [{ template }, { source: { template } }] });
}

/** Someone who has only posted in a link room does not count as left out, unless a version once named them. */
async function leavesSomeoneOut(db: Transaction, room: RoomState, current: VersionFacts): Promise<boolean> {
  const parties = new Set(partiesOf(room, current));
  const others = partiesOf(room, EVERYONE).filter((each) => !parties.has(each));
  if (others.length === 0) return false;
  if (others.some(({ passwordHash }) => passwordHash === null)) return true;
  const where = { roomId: room.id, namesParties: true, partyIds: { hasSome: others.map(({ id }) => id) } };
  return (await db.documentVersion.count({ where })) > 0;
}

/**
 * A voice has no key to sign with. It cannot read files, or tell what it means that a version leaves someone out, such
 * as a guarantor.
 */
export async function mayApproveAlone(db: Transaction, room: RoomState, seatId: string): Promise<boolean> {
  const current = await currentFacts(db, room);
  const seat = seatWithId(room, seatId);
  if (!current || current.files || mustSign(room, seat) || lacksAddress(room, seat)) return false;
  if (!(await leavesSomeoneOut(db, room, current))) return true;
  return personEndorsed(db, seatId, { roomId: room.id, partyIds: { equals: current.partyIds } });
}
