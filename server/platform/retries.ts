import type { Transaction } from "./database/database";
import type { Receipt } from "./database/generated/client";
import { Refusal } from "./refusal";
import { Keyring } from "./secrets/keyring";
/** Whoever repeats the key is handed the tokens, so a key that could be guessed is not used. */
const SECRET_KEY_LENGTH = 16;
const KEPT_MS = 24 * 3600 * 1000;

/** A request's retry key. It is stored with what the request made: a line, an event, a claim, or else a receipt. */
export interface RetryKey<Earlier, Reply> {
  /** What an earlier request with this key left behind. */
  find(): Promise<Earlier | null>;
  isSameRequest(earlier: Earlier): boolean;
  replay(earlier: Earlier): Reply | Promise<Reply>;
  /** Only for a request that does not store its key by acting. */
  keep?(reply: Reply): Promise<void>;
  /** Where the key came, if not in the header. */
  field?: string;
}

/** The one way in which a retry is recognised. Call it in the transaction that acts. Without a key, it just acts. */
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

/** Whose receipt it is: a room's, or on a join one participant's. */
export interface Subject {
  roomId: string;
  participantId?: string;
}

interface ReceiptRequest<Reply> {
  /** What the key is unique within. */
  scope: string;
  /** Whose credential came with the request. Nobody else can repeat the key, so one of any length will do. */
  holder?: string;
  idempotencyKey: string | null | undefined;
  /** Parsed input, whose fields come in a fixed order. */
  body: object;
  /** Left out where what is made belongs to no room. */
  about?: (reply: Reply) => Subject;
}

/** The key of a request whose reply may hold secrets, which is kept encrypted for a day. */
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
