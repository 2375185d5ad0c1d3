import type { Database, Transaction } from "../platform/database/database";
import type { Hub } from "../platform/hub";
import type { Uses } from "../platform/platform";

const CHANNEL = "parlour_access";

/** The hub topic that wakes the waits, streams and sockets that were authorized by this person's account. */
export const accessTopicOf = (userId: string): string => `access ${userId}`;

export async function listenForAccessChanges(db: Database, hub: Hub): Promise<void> {
  await db.listen(CHANNEL, {
    onNotification: (userId) => hub.ring(accessTopicOf(userId)),
    onReconnect: () => hub.ringAll(),
  });
}

/** Runs a transaction that may reduce a person's access, then makes every instance recheck their open calls. */
export async function changeAccess<Result>(
  { db, hub }: Uses<"db" | "hub">,
  userId: string,
  change: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  const result = await db.prisma.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_notify(${CHANNEL}, ${userId})`;
    return change(tx);
  });
  hub.ring(accessTopicOf(userId));
  return result;
}
