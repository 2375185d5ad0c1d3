import type { Transaction } from "../platform/database/database";
import { Refusal } from "../platform/refusal";
import type { Keyring } from "../platform/secrets/keyring";
import type { Access } from "./access";
import type { Composed, Intent } from "./compose-message";
import { LINE_FIELDS, toLine } from "./line";
import { checkNamePassword, holderOf } from "./name-claims";

/** The message that an earlier attempt stored under either of this post's keys. */
export async function findReplay(
  keyring: Keyring,
  tx: Transaction,
  { room, participant }: Access,
  { wording, claim, idempotencyKey }: Intent,
): Promise<Composed | null> {
  const { clientMessageId } = wording;
  const keys = [...(idempotencyKey ? [{ idempotencyKey }] : []), ...(clientMessageId ? [{ clientMessageId }] : [])];
  if (keys.length === 0) return null;
  const where = { OR: keys.map((key) => ({ roomId: room.id, ...key })) };
  const [line, another] = (await tx.line.findMany({ where, select: LINE_FIELDS })).map(toLine);
  if (!line) return null;

  if (another) {
    throw new Refusal("idempotency_conflict", "The Idempotency-Key and the client message id name different messages.");
  }
  const stored: Record<string, unknown> = line;
  if (Object.entries(wording).some(([field, value]) => stored[field] !== value)) {
    throw new Refusal("idempotency_conflict", "This key was already used for a different message.");
  }
  if (!claim) return { line, speaker: wording.role === "owner" ? null : participant };
  // The first attempt's generated password may never have arrived, so a replay can do without one.
  if (!claim.password) return { line, speaker: null };
  checkNamePassword(keyring, room, claim);
  return { line, speaker: holderOf(room, claim.author) ?? null };
}
