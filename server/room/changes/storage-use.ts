import type { Transaction } from "../../platform/database/database";
import { Prisma } from "../../platform/database/generated/client";
import type { Holder, Write } from "../../platform/storage/storage-limits";
import { rulesOf } from "../admission";
import type { RoomState } from "../room-state";
import type { Uses } from "../services";
import type { RoomDraft } from "./room-draft";

// This file measures what rooms store, for the operator's quotas: by adding up each change, and by querying the tables.

const ROOM_BYTES = 2048;
const PARTICIPANT_BYTES = 512;
export const VERSION_BYTES = 512;
export const COMMENT_BYTES = 256;

type Metering = Uses<"storage" | "writer">;

/** A subquery of `roomId` and `bytes` for everything that rooms store. `octet_length` does not read the text itself. */
export const ROOMS_PARTS = Prisma.raw(`(
  SELECT id AS "roomId", ${ROOM_BYTES} + "byteCount" + pg_column_size(terms) AS bytes FROM "Room"
  UNION ALL SELECT "roomId", ${PARTICIPANT_BYTES} FROM "Participant"
  UNION ALL SELECT "roomId", size FROM "File"
  UNION ALL SELECT "roomId", size FROM "AgreementPdf"
  UNION ALL SELECT "roomId", octet_length(text) FROM "CornerLine"
  UNION ALL SELECT "roomId", octet_length("encryptedBrief") FROM "HostedVoice"
  UNION ALL SELECT "roomId", ${COMMENT_BYTES} + octet_length(quote) + octet_length(text) + octet_length(before)
    + octet_length(after) + coalesce(octet_length(replacement), 0) FROM "Comment"
  UNION ALL SELECT "roomId", pg_column_size(places) FROM "CommentPlaces"
  UNION ALL SELECT "roomId", ${VERSION_BYTES} + coalesce(octet_length(text), 0) + coalesce(octet_length(template), 0)
    + coalesce(octet_length(filling::text), 0) + coalesce(octet_length(certificate), 0) FROM "DocumentVersion"
) AS part`);

/** Returns the size of the copies that parties keep from a holder's erased rooms. */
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

function bytesAddedBy({ room, base, addedParticipantIds, otherBytes }: RoomDraft): number {
  return room.byteCount - base.byteCount + addedParticipantIds.size * PARTICIPANT_BYTES + otherBytes;
}

/** Whether a change adds nobody's words, as with a vote, an approval, a pause or a change of retention. */
function isHousekeeping({ room, base, lines, addedParticipantIds, otherBytes, roomChanges }: RoomDraft): boolean {
  const isAboutRetention = "expiresAt" in roomChanges || "sweepAt" in roomChanges || "ttlSeconds" in roomChanges;
  const addsToRecord = room.eventCursor !== base.eventCursor && !isAboutRetention;
  // The last approval of an offer stores its text, but those words were in the room already.
  const addsBeside = otherBytes > 0 && room.agreedVersion === base.agreedVersion;
  return (
    !addsToRecord && !addsBeside && addedParticipantIds.size === 0 && lines.every(({ line }) => line.role === "system")
  );
}

/** Counts a write, or refuses it. `written` is how much of it this transaction has already put in the tables. */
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

/** Counts a change before it is stored, or refuses it. A claim moves the whole room's size to the organization. */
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
  // A withdrawal must always be accepted, and a write with no client is counted but never refused.
  if (write.isHousekeeping && draft.lines.some(({ line }) => line.event === "approval_withdrawn")) delete write.client;
  await take(services, tx, write, draft.otherBytes);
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

/** Counts what the server itself stores for a room, which no limit refuses. */
export async function meterServerWrite(
  { storage }: Metering,
  tx: Transaction,
  room: RoomState,
  bytes: number,
): Promise<void> {
  storage.take({ bytes, holder: storage.hasQuotas ? await holderOf(tx, room) : undefined });
}

/** Call it under the room's lock, before the room is erased. */
export async function meterErasure({ storage }: Metering, tx: Transaction, room: RoomState): Promise<void> {
  if (storage.hasQuotas) storage.free(await holderOf(tx, room), await bytesIn(tx, theRoom(room)));
}

/** Stores a plain post with `commit`, if the limits allow it without a query. False means: decide it under the lock. */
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
