import type { Transaction } from "../../platform/database/database";
import { Prisma } from "../../platform/database/generated/client";
import type { Holder, Write } from "../../platform/storage/storage-limits";
import { rulesOf } from "../admission";
import type { RoomState } from "../room-state";
import type { Uses } from "../services";
import type { RoomDraft } from "./room-draft";

// What rooms hold, as the operator's quotas count it: once as each change is made, and once from the tables.

const ROOM_BYTES = 2048;
const PARTICIPANT_BYTES = 512;
export const VERSION_BYTES = 512;

type Metering = Uses<"storage" | "writer">;

/** Rows of `roomId` and `bytes`. `octet_length` reads no text, only its size. */
export const ROOMS_PARTS = Prisma.raw(`(
  SELECT id AS "roomId", ${ROOM_BYTES} + "byteCount" + pg_column_size(terms) AS bytes FROM "Room"
  UNION ALL SELECT "roomId", ${PARTICIPANT_BYTES} FROM "Participant"
  UNION ALL SELECT "roomId", size FROM "File"
  UNION ALL SELECT "roomId", octet_length(text) FROM "CornerLine"
  UNION ALL SELECT "roomId", octet_length("encryptedBrief") FROM "HostedVoice"
  UNION ALL SELECT "roomId", ${VERSION_BYTES} + coalesce(octet_length(text), 0) + coalesce(octet_length(template), 0)
    + coalesce(octet_length(filling::text), 0) FROM "DocumentVersion"
) AS part`);

/** What the parties of a holder's erased rooms still keep. */
async function bytesKeptFrom(tx: Transaction, holderId: Holder): Promise<number> {
  return (await tx.keptVersion.aggregate({ where: { holderId }, _sum: { bytes: true } }))._sum.bytes ?? 0;
}

async function bytesIn(tx: Transaction, rooms: Prisma.Sql): Promise<number> {
  const [row] = await tx.$queryRaw<{ bytes: number }[]>`
    SELECT coalesce(sum(bytes), 0)::float8 AS bytes FROM ${ROOMS_PARTS} WHERE ${rooms}`;
  return row?.bytes ?? 0;
}

const theRoom = ({ id }: RoomState): Prisma.Sql => Prisma.sql`"roomId" = ${id}::uuid`;

/** An app's rooms count for its organization. */
function roomsOf(holder: Holder): Prisma.Sql {
  if (!holder)
    return Prisma.sql`"roomId" IN (SELECT id FROM "Room" WHERE "organizationId" IS NULL AND admission <> 'app')`;
  return Prisma.sql`"roomId" = ANY (ARRAY(
    SELECT id FROM "Room" WHERE "organizationId" = ${holder}::uuid UNION ALL
    SELECT "roomId" FROM "HostedRoom" JOIN "App" ON "App".id = "appId" WHERE "organizationId" = ${holder}::uuid))`;
}

async function holderOf(tx: Transaction, room: RoomState): Promise<Holder> {
  if (!rulesOf(room).belongsToApp) return room.organizationId;
  return (await tx.app.findFirstOrThrow({ where: { rooms: { some: { roomId: room.id } } } })).organizationId;
}

function bytesAddedBy({ room, base, addedParticipantIds, bytesBeside }: RoomDraft): number {
  return room.byteCount - base.byteCount + addedParticipantIds.size * PARTICIPANT_BYTES + bytesBeside;
}

/** It adds nobody's words: a vote, an approval, a pause or a change of retention. */
function isHousekeeping({ room, base, lines, addedParticipantIds, bytesBeside, roomChanges }: RoomDraft): boolean {
  const isAboutRetention = "expiresAt" in roomChanges || "sweepAt" in roomChanges || "ttlSeconds" in roomChanges;
  const addsToRecord = room.eventCursor !== base.eventCursor && !isAboutRetention;
  // The last approval of an offer stores its text, but those words were in the room already.
  const addsBeside = bytesBeside > 0 && room.agreedVersion === base.agreedVersion;
  return (
    !addsToRecord && !addsBeside && addedParticipantIds.size === 0 && lines.every(({ line }) => line.role === "system")
  );
}

/** `written` is the part of it that is in the tables already, within this transaction. */
async function take(
  { storage }: Metering,
  tx: Transaction,
  write: Write & { holder: Holder },
  written = 0,
): Promise<void> {
  const { holder } = write;
  if (storage.needsMeasuring(write))
    await storage.measure(
      holder,
      async () => (await bytesIn(tx, roomsOf(holder))) + (await bytesKeptFrom(tx, holder)) - written,
    );
  storage.take(write);
}

/** Counts a change under its room's lock, before it is stored, or refuses it. A claim brings the whole room along. */
export async function meterChange(services: Metering, tx: Transaction, draft: RoomDraft): Promise<void> {
  const { storage, writer: client } = services;
  if (!storage.isOn) return;
  const { room, base } = draft;
  const holder = room.organizationId;
  if (holder !== base.organizationId) {
    if (!storage.hasQuotas) return;
    const bytes = await bytesIn(tx, theRoom(room));
    await take(services, tx, { bytes, client, holder, isMove: true });
    storage.free(base.organizationId, bytes);
    return;
  }
  const bytes = bytesAddedBy(draft);
  if (bytes <= 0) return;
  const write: Write & { holder: Holder } = {
    bytes,
    client,
    holder: storage.hasQuotas ? await holderOf(tx, room) : holder,
    isHousekeeping: isHousekeeping(draft),
  };
  // A write with no client is counted and never refused. There are no more withdrawals than approvals.
  if (write.isHousekeeping && draft.lines.some(({ line }) => line.event === "approval_withdrawn")) delete write.client;
  await take(services, tx, write, draft.bytesBeside);
}

export async function meterNewRoom(
  services: Metering,
  tx: Transaction,
  draft: RoomDraft,
  holder: Holder,
): Promise<void> {
  if (!services.storage.isOn) return;
  const bytes = ROOM_BYTES + Buffer.byteLength(JSON.stringify(draft.room.terms)) + bytesAddedBy(draft);
  await take(services, tx, { bytes, client: services.writer, holder });
}

/** Call it under the room's lock, before the room is erased. */
export async function meterErasure({ storage }: Metering, tx: Transaction, room: RoomState): Promise<void> {
  if (storage.hasQuotas) storage.free(await holderOf(tx, room), await bytesIn(tx, theRoom(room)));
}

/** Has `commit` store a plain post, if the limits allow it without a query. False leaves it to be decided under the lock. */
export async function commitMetered(
  { storage, writer: client }: Metering,
  draft: RoomDraft,
  commit: () => Promise<boolean>,
): Promise<boolean> {
  const write = { bytes: bytesAddedBy(draft), client, holder: draft.room.organizationId };
  const needsHolder = storage.hasQuotas && rulesOf(draft.room).belongsToApp;
  if (needsHolder || storage.needsMeasuring(write) || !storage.allows(write)) return false;
  const takeBack = storage.take(write);
  const isStored = await commit();
  if (!isStored) takeBack();
  return isStored;
}
