import type { Transaction } from "../../platform/database/database";
import type { Subject } from "../../platform/retries";

export { once, receiptKey, type RetryKey } from "../../platform/retries";

/** Stops receipts from handing out their tokens. */
export async function voidReceipts(tx: Transaction, about: Subject): Promise<void> {
  await tx.receipt.updateMany({ where: about, data: { encryptedReply: null } });
}
