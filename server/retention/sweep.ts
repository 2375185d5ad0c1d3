import { setImmediate } from "node:timers/promises";
import { sweepCopies } from "../copies/erase-copies";
import type { Job } from "../platform/jobs";
import { reviseRoom } from "../room/changes/change-room";
import { SWEEP_JOB } from "../room/changes/expiry";
import { expires, hasExpired } from "../room/room-state";
import type { RoomWriting, Uses } from "../room/services";
import { sweepDeadlines } from "./deadlines";
import { eraseRoom } from "./erase-room";

const BATCH_SIZE = 100;
const INTERVAL_SECONDS = 60;

type Sweeping = RoomWriting & Uses<"config" | "log">;

/** Returns whether the room was erased. */
async function sweepRoom(services: RoomWriting, { id, expiresAt }: { id: string; expiresAt: Date }): Promise<boolean> {
  if (expiresAt <= new Date() && (await eraseRoom(services, id, { reason: "expired", isDue: hasExpired }))) return true;
  // New messages have postponed the expiry, so the next check is postponed too.
  await reviseRoom(services, id, (draft) => {
    if (expires(draft.room)) draft.update({ sweepAt: draft.room.expiresAt });
  });
  return false;
}

/** Erases expired rooms, copies, receipts and tombstones. */
async function sweep(services: Sweeping): Promise<number> {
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
  return (await sweepCopies(services)) || rooms.length === BATCH_SIZE ? Date.now() : Infinity;
}

export function sweepJob(services: Sweeping): Job {
  const everyMs = Math.min(INTERVAL_SECONDS, services.config.roomTtlSeconds) * 1000;
  const run = async (): Promise<number> => Math.min(await sweepDeadlines(services), await sweep(services));
  return { name: SWEEP_JOB, everyMs, run };
}
