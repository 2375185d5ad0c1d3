import { timingSafeEqual } from "node:crypto";
import { Refusal } from "../../platform/refusal";
import type { Keyring } from "../../platform/secrets/keyring";
import type { Uses } from "../../room/services";

/** Returns a token that can only unsubscribe this one channel. */
export function unsubscribeTokenFor(keyring: Keyring, endpointId: string): string {
  return `${endpointId}_${keyring.hash(`unsubscribe ${endpointId}`)}`;
}

/** Deletes the channel. For an unconfirmed address, it also blocks further codes. Repeating it is not an error. */
export async function unsubscribe({ db, keyring }: Uses<"db" | "keyring">, token: string): Promise<void> {
  const [endpointId = ""] = token.split("_");
  const [given, right] = [Buffer.from(token), Buffer.from(unsubscribeTokenFor(keyring, endpointId))];
  if (given.length !== right.length || !timingSafeEqual(given, right)) {
    const hint = "Open the whole link from the mail.";
    throw new Refusal("channel_not_found", "This is no link that Parlour sent.", {}, hint);
  }
  await db.prisma.$transaction(async (tx) => {
    await tx.webhookEndpoint.deleteMany({ where: { id: endpointId } });
    await tx.mailConfirmation.updateMany({ where: { endpointId, status: "open" }, data: { status: "declined" } });
  });
}
