import type { Transaction } from "./database/database";
import type { Receipt } from "./database/generated/client";
import { Refusal } from "./refusal";
import { Keyring } from "./secrets/keyring";
/** An anonymous caller's shorter key is ignored, because anyone who guessed it would get the reply with its tokens. */
const SECRET_KEY_LENGTH = 16;
const KEPT_MS = 24 * 3600 * 1000;

/** A request's idempotency key. It is stored with the line, event or claim that the request made, or in a receipt. */
export interface RetryKey<Earlier, Reply> {
  /** What an earlier request with this key left behind. */
  find(): Promise<Earlier | null>;
  isSameRequest(earlier: Earlier): boolean;
  replay(earlier: Earlier): Reply | Promise<Reply>;
  /** Stores the key and the reply. It is not needed if the action stores the key itself. */
  keep?(reply: Reply): Promise<void>;
  /** The body field that held the key, if it did not come in the header. */
  field?: string;
}

/** Runs `act`, or replays the earlier reply if the key has been used. Call it inside the transaction that acts. */
export async function once<Earlier, Reply>(
  key: RetryKey<Earlier, Reply> | null,
  act: () => Reply | Promise<Reply>,
): Promise<Reply> {
  const earlier = await key?.find();
  if (key && earlier) {
    if (key.isSameRequest(earlier)) return key.replay(earlier);
    const { field } = key;
    const message = `This ${field ? `\`${field}\`` : "Idempotency-Key"} was already used for a different request.`;
    throw new Refusal("idempotency_conflict", message, { field });
  }
  const reply = await act();
  await key?.keep?.(reply);
  return reply;
}

/** The room that a receipt belongs to and, for a join, the participant. */
export interface Subject {
  roomId: string;
  participantId?: string;
}

interface ReceiptRequest<Reply> {
  /** What the key is unique within. */
  scope: string;
  /** The authenticated caller. With one, nobody else can reuse the key, so a key of any length is accepted. */
  holder?: string;
  idempotencyKey: string | null | undefined;
  /** Parsed input, whose fields come in a fixed order. */
  body: object;
  /** Leave this out if the result belongs to no room. */
  about?: (reply: Reply) => Subject;
}

/** Builds a key whose reply is stored in a receipt for a day. The reply is encrypted, because it may hold secrets. */
export function receiptKey<Reply>(
  keyring: Keyring,
  tx: Transaction,
  { scope, holder, idempotencyKey, body, about }: ReceiptRequest<Reply>,
): RetryKey<Receipt, Reply> | null {
  if (!idempotencyKey || (!holder && idempotencyKey.length < SECRET_KEY_LENGTH)) return null;
  const keyHash = keyring.hash(JSON.stringify([scope, holder, idempotencyKey]));
  const requestHash = keyring.hash(JSON.stringify(body, (_, value: unknown) => value ?? undefined));
  return {
    async find() {
      // A parallel attempt waits here until this transaction ends.
      await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${keyHash}, 0))`;
      return tx.receipt.findUnique({ where: { keyHash, expiresAt: { gt: new Date() } } });
    },
    isSameRequest: (receipt) => receipt.requestHash === requestHash,
    replay({ encryptedReply }) {
      if (encryptedReply !== null) return JSON.parse(keyring.decrypt(encryptedReply)) as Reply;
      throw new Refusal("receipt_voided", "This request already succeeded, and its tokens have been replaced since.");
    },
    async keep(reply) {
      const encryptedReply = keyring.encrypt(JSON.stringify(reply));
      const fields = { ...about?.(reply), requestHash, encryptedReply, expiresAt: new Date(Date.now() + KEPT_MS) };
      await tx.receipt.upsert({ where: { keyHash }, create: { keyHash, ...fields }, update: fields });
    },
  };
}

/** Stops receipts from handing out their tokens. */
export async function voidReceipts(tx: Transaction, about: Subject): Promise<void> {
  await tx.receipt.updateMany({ where: about, data: { encryptedReply: null } });
}
