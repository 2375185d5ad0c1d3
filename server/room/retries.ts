import type { Transaction } from "../platform/database/database";
import { Refusal } from "../platform/refusal";
import type { Keyring } from "../platform/secrets/keyring";

/** Whoever repeats the key is handed the tokens, so a key that could be guessed is not used. */
const SECRET_KEY_LENGTH = 16;
const KEPT_MS = 24 * 3600 * 1000;

interface RetriableRequest {
  /** What the key is unique within. */
  scope: string;
  /** Whose credential came with the request. Nobody else can repeat the key, so one of any length will do. */
  holder?: string;
  idempotencyKey: string | null | undefined;
  /** Parsed input, whose fields come in a fixed order. */
  body: object;
}

/** Makes a request that hands out secrets safe to retry, by keeping its reply encrypted for a day. */
export class Receipt<Reply> {
  private constructor(
    private readonly keyring: Keyring,
    private readonly keyHash: string,
    private readonly requestHash: string,
  ) {}

  static for<Reply>(
    keyring: Keyring,
    { scope, holder, idempotencyKey, body }: RetriableRequest,
  ): Receipt<Reply> | null {
    if (!idempotencyKey || (!holder && idempotencyKey.length < SECRET_KEY_LENGTH)) return null;
    const request = JSON.stringify(body, (_, value: unknown) => value ?? undefined);
    return new Receipt(keyring, keyring.hash(JSON.stringify([scope, holder, idempotencyKey])), keyring.hash(request));
  }

  /** The first attempt's reply, if there was one. A parallel attempt waits here until this transaction ends. */
  async recall(tx: Transaction): Promise<Reply | null> {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${this.keyHash}, 0))`;
    const stored = await tx.receipt.findUnique({ where: { keyHash: this.keyHash, expiresAt: { gt: new Date() } } });
    if (!stored) return null;
    if (stored.requestHash !== this.requestHash) {
      throw new Refusal("idempotency_conflict", "This Idempotency-Key was already used with another body.");
    }
    if (stored.sealedReply === null) {
      throw new Refusal("receipt_voided", "This request already succeeded, and its tokens have been replaced since.");
    }
    return JSON.parse(this.keyring.unseal(stored.sealedReply)) as Reply;
  }

  async keep(tx: Transaction, about: { roomId: string; participantId?: string }, reply: Reply): Promise<void> {
    const { keyHash, requestHash } = this;
    const sealedReply = this.keyring.seal(JSON.stringify(reply));
    const fields = { ...about, requestHash, sealedReply, expiresAt: new Date(Date.now() + KEPT_MS) };
    await tx.receipt.upsert({ where: { keyHash }, create: { keyHash, ...fields }, update: fields });
  }
}

/** Stops receipts from handing out their tokens: one participant's, or all of a room's. */
export async function voidReceipts(tx: Transaction, about: { roomId: string; participantId?: string }): Promise<void> {
  await tx.receipt.updateMany({ where: about, data: { sealedReply: null } });
}
