import { setImmediate } from "node:timers/promises";
import { reviseRoom } from "../room/change-room";
import { expires, hasExpired } from "../room/room-state";
import type { Services } from "../room/services";
import { eraseRoom } from "./erase-room";
import { requestSweep, SWEEP } from "./sweep-schedule";

const BATCH_SIZE = 100;
const INTERVAL_SECONDS = 60;

/** Gives whether the room was erased. */
async function sweepRoom(services: Services, { id, expiresAt }: { id: string; expiresAt: Date }): Promise<boolean> {
  if (expiresAt <= new Date() && (await eraseRoom(services, id, "expired", hasExpired))) return true;
  // Messages have moved the expiry since the room was last looked at.
  await reviseRoom(services, id, (draft) => {
    if (expires(draft.room)) draft.update({ sweepAt: draft.room.expiresAt });
  });
  return false;
}

/** Erases expired rooms, and receipts and tombstones that have had their day. The tables say what is due. */
async function sweep(services: Services): Promise<void> {
  const { prisma } = services.db;
  const due = { lte: new Date() };
  const rooms = await prisma.room.findMany({
    where: { sweepAt: due },
    select: { id: true, expiresAt: true },
    orderBy: { sweepAt: "asc" },
    take: BATCH_SIZE,
  });
  let erased = 0;
  for (const room of rooms) {
    if (services.hub.closed) break;
    if (await sweepRoom(services, room)) erased++;
    // The embedded database blocks the event loop, so requests get a turn between rooms.
    await setImmediate();
  }
  if (erased > 0) services.log.info({ rooms: erased }, "Erased expired rooms");
  await prisma.receipt.deleteMany({ where: { expiresAt: due } });
  await prisma.tombstone.deleteMany({ where: { expiresAt: due } });
  if (rooms.length === BATCH_SIZE) requestSweep(services);
}

export function startSweeping(services: Services): Promise<void> {
  const seconds = Math.min(INTERVAL_SECONDS, services.config.roomTtlSeconds);
  return services.jobs.defineChore(SWEEP, seconds, () => sweep(services));
}
