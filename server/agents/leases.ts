import { randomUUID } from "node:crypto";
import type { Database } from "../platform/database/database";
import type { Prisma } from "../platform/database/generated/client";
import type { VoiceState } from "./voices";

// Turns have no separate queue: a voice's row says when its turn is due and who has leased it. So the commit that makes
// a turn due also queues it, and erasing a room leaves nothing queued.

export const LEASE_MS = 15_000;

export type Lease = Pick<VoiceState, "seatId" | "roomId" | "appId" | "clientHash" | "remoteState"> & {
  leaseId: string;
};

const leaseEnd = (): Date => new Date(Date.now() + LEASE_MS);

/** Leases the turn that has been due longest. If none is due, returns the time at which to look again. */
export async function leaseTurn({ prisma }: Database, among: Prisma.HostedVoiceWhereInput): Promise<Lease | number> {
  const next = await prisma.hostedVoice.findFirst({
    where: { dueAt: { not: null }, room: { pausedAt: null }, AND: among },
    orderBy: { dueAt: "asc" },
    select: { seatId: true, roomId: true, appId: true, clientHash: true, remoteState: true, dueAt: true },
  });
  if (!next?.dueAt) return Infinity;
  if (+next.dueAt > Date.now()) return +next.dueAt;
  const leaseId = randomUUID();
  const { count } = await prisma.hostedVoice.updateMany({
    where: { seatId: next.seatId, dueAt: { lte: new Date() } },
    data: { leaseId, dueAt: leaseEnd() },
  });
  return count > 0 ? { ...next, leaseId } : Date.now();
}

/** Returns false if the lease has been lost. */
export async function renewLease({ prisma }: Database, { seatId, leaseId }: Lease): Promise<boolean> {
  return (await prisma.hostedVoice.updateMany({ where: { seatId, leaseId }, data: { dueAt: leaseEnd() } })).count > 0;
}

/** Makes one leased turn, or all of them, due again at once. */
export async function releaseLeases({ prisma }: Database, lease?: Lease): Promise<void> {
  await prisma.hostedVoice.updateMany({
    where: { seatId: lease?.seatId, leaseId: lease?.leaseId ?? { not: null }, dueAt: { not: null } },
    data: { leaseId: null, dueAt: new Date() },
  });
}
