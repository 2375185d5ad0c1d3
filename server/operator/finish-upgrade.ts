import { isIPv6 } from "node:net";
import { makeCertificate } from "../documents/certificate";
import { requireVersion } from "../documents/versions";
import { subscriptionHashOf, subscriptionOf } from "../notices/push-subscriptions";
import type { Config } from "../platform/config";
import { reviseRoom } from "../room/changes/change-room";
import type { RoomWriting, Uses } from "../room/services";

// The parts of an upgrade that need the server's key or address, which SQL migrations do not have. They run before the
// server takes calls. On data that is already migrated, each costs one query that finds nothing.

/** For records that name the server, where no request says how it is reached. */
function originOf({ publicUrl, host, port }: Config): string {
  const name = host === "0.0.0.0" || host === "::" ? "localhost" : host;
  return publicUrl ?? `http://${isIPv6(name) ? `[${name}]` : name}:${port}`;
}

async function issueMissingCertificates(services: RoomWriting, origin: string): Promise<void> {
  const issuer = { keyring: services.keyring, origin };
  const where = { agreedAt: { not: null }, certificate: null };
  const select = { roomId: true, version: true };
  for (const { roomId, version } of await services.db.prisma.documentVersion.findMany({ where, select })) {
    await reviseRoom(services, roomId, async (draft, tx) => {
      const certificate = await makeCertificate(issuer, { tx, draft }, await requireVersion(tx, draft.room, version));
      // Another instance may have been first, and a certificate never changes.
      await tx.documentVersion.updateMany({ where: { ...where, roomId, version }, data: { certificate } });
    });
  }
}

async function hashPushSubscriptions({ db: { prisma }, keyring }: Uses<"db" | "keyring">): Promise<void> {
  const where = { format: "push", subscriptionHash: null } as const;
  for (const endpoint of await prisma.webhookEndpoint.findMany({ where })) {
    const data = { subscriptionHash: subscriptionHashOf(keyring, subscriptionOf(keyring, endpoint)) };
    await prisma.webhookEndpoint.updateMany({ where: { ...where, id: endpoint.id }, data });
  }
}

export async function finishUpgrade(services: RoomWriting & Uses<"config">): Promise<void> {
  const origin = originOf(services.config);
  // A hosted agent names the server in a certificate that its approval completes.
  await services.db.prisma.hostedVoice.updateMany({ where: { origin: "" }, data: { origin } });
  await issueMissingCertificates(services, origin);
  await hashPushSubscriptions(services);
}
