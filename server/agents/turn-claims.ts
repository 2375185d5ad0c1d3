import { randomUUID } from "node:crypto";
import type { Database } from "../platform/database/database";

// A room's row is its turn's job: `dueAt` queues it and `claimId` leases it. So a turn is queued by the very commit
// that ends the one before, and an erased room leaves nothing behind in a queue.

export const LEASE_MS = 15_000;

export interface Claim {
  roomId: string;
  appId: string;
  claimId: string;
}

const leaseEnd = (): Date => new Date(Date.now() + LEASE_MS);

/** Claims the turn that has been due longest, or gives the time at which to look again. */
export async function claimTurn(
  { prisma }: Database,
  except: { roomIds: string[]; appIds: string[] },
): Promise<Claim | number> {
  const next = await prisma.hostedRoom.findFirst({
    where: { dueAt: { not: null }, roomId: { notIn: except.roomIds }, appId: { notIn: except.appIds } },
    orderBy: { dueAt: "asc" },
    select: { roomId: true, appId: true, dueAt: true },
  });
  if (!next?.dueAt) return Infinity;
  const { roomId, appId, dueAt } = next;
  if (+dueAt > Date.now()) return +dueAt;
  const claimId = randomUUID();
  const { count } = await prisma.hostedRoom.updateMany({
    where: { roomId, dueAt: { lte: new Date() } },
    data: { claimId, dueAt: leaseEnd() },
  });
  return count > 0 ? { roomId, appId, claimId } : Date.now();
}

/** Gives whether the claim still stands. */
export async function renewClaim({ prisma }: Database, { roomId, claimId }: Claim): Promise<boolean> {
  return (await prisma.hostedRoom.updateMany({ where: { roomId, claimId }, data: { dueAt: leaseEnd() } })).count > 0;
}

/** Makes one claimed turn, or all of them, due again at once. */
export async function releaseClaims({ prisma }: Database, claim?: Claim): Promise<void> {
  await prisma.hostedRoom.updateMany({
    where: { roomId: claim?.roomId, claimId: claim?.claimId ?? { not: null }, dueAt: { not: null } },
    data: { claimId: null, dueAt: new Date() },
  });
}
