import type { Transaction } from "../../platform/database/database";
import { Prisma } from "../../platform/database/generated/client";
import type { RoomCache } from "../live/room-cache";
import { refuseIfPastDeadline } from "./read-deadline";
import { LOG_COLUMN_NAMES, type RoomChanges, type RoomDraft } from "./room-draft";

// This file stores a draft's room, new participants and lines with one statement. Prisma would send three, and would
// compile each `createMany` anew. The rows go as JSON, so the statement's text does not depend on how many there are.

const listOf = (columns: object): string => `"${Object.keys(columns).join('", "')}"`;

/** PostgreSQL refuses half a character in JSON. In plain text the driver replaces it, and so does this. */
const jsonOf = (rows: object): string =>
  JSON.stringify(rows, (_, value: unknown) => (typeof value === "string" ? value.toWellFormed() : value));

function inserter(table: Prisma.ModelName, columns: object): (rows: object[]) => Prisma.Sql {
  const names = listOf(columns);
  const start = `INSERT INTO "${table}" (${names}) SELECT ${names} FROM json_populate_recordset(NULL::"${table}", `;
  return (rows) => Prisma.sql([start, "::json)"], jsonOf(rows));
}

const insertRooms = inserter("Room", Prisma.RoomScalarFieldEnum);
const insertParticipants = inserter("Participant", Prisma.ParticipantScalarFieldEnum);
const insertLines = inserter("Line", Prisma.LineScalarFieldEnum);

function updateRoom({ room, roomChanges }: RoomDraft): Prisma.Sql {
  const changed = [...LOG_COLUMN_NAMES, ...(Object.keys(roomChanges) as (keyof RoomChanges)[])];
  const changes = Object.fromEntries(changed.map((name) => [name, room[name]]));
  const names = Prisma.raw(listOf(changes));
  return Prisma.sql`UPDATE "Room" SET (${names}) = (
    SELECT ${names} FROM json_populate_record(NULL::"Room", ${jsonOf(changes)}::json)) WHERE id = ${room.id}::uuid`;
}

async function store(tx: Transaction, draft: RoomDraft, room: Prisma.Sql, notify = Prisma.empty): Promise<void> {
  const { id: roomId, participants } = draft.room;
  // These come first, because a change may free a name that a new participant takes.
  for (const [id, data] of draft.participantChanges) {
    if (!draft.addedParticipantIds.has(id)) await tx.participant.updateMany({ where: { id }, data });
  }
  const added = participants.filter(({ id }) => draft.addedParticipantIds.has(id));
  const lines = draft.lines.map(({ line, ...forRetries }) => ({ ...line, roomId, ...forRetries }));
  await tx.$executeRaw`WITH room AS (${room})
    ${added.length > 0 ? Prisma.sql`, added AS (${insertParticipants(added)})` : Prisma.empty}
    ${lines.length > 0 ? Prisma.sql`, lines AS (${insertLines(lines)})` : Prisma.empty}
    SELECT ${notify}`;
}

/** Stores a room's first draft. The deadline is checked here, so that a retry which comes after it is still replayed. */
export async function insertRoom(tx: Transaction, draft: RoomDraft): Promise<void> {
  refuseIfPastDeadline(draft.room.deadline, draft.now);
  const { participants, tail, ...columns } = draft.room;
  await store(tx, draft, insertRooms([columns]));
}

/** Stores a change under the room's lock, and tells the other instances of it. */
export function storeChange(rooms: RoomCache, tx: Transaction, draft: RoomDraft): Promise<void> {
  return store(tx, draft, updateRoom(draft), rooms.notification(draft.room.id, draft.room.version));
}
