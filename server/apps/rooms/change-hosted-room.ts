import { withdrawalScope } from "../../documents/signer";
import type { Transaction } from "../../platform/database/database";
import { once, receiptKey } from "../../platform/retries";
import { roomNotFound } from "../../room/access/access";
import { reviseRoom, type Edit } from "../../room/changes/change-room";
import type { AsApp } from "../app-access";
import type { Retriable } from "../hosted-requests.types";
import { findHostedRoom, type AppRoom } from "./hosted-room";

export function appReceiptKey<Reply>(
  { services, app, account }: AsApp,
  tx: Transaction,
  { idempotencyKey, ...body }: Retriable,
  request: { scope: string; about: (reply: Reply) => { roomId: string } },
): ReturnType<typeof receiptKey<Reply>> {
  // Receipts are kept per caller, so that a member cannot get a side's link by repeating a request that the key made.
  const holder = account ? `${app.id} ${account.userId}` : app.keyIsTest ? `${app.id} test` : app.id;
  return receiptKey(services.keyring, tx, { holder, idempotencyKey, body, ...request });
}

/** Changes one of the app's rooms on its behalf. A retry gets the first attempt's reply. */
export async function changeHostedRoom<Reply>(
  context: AsApp,
  operation: string,
  request: Retriable & { id: string },
  change: (edit: Edit, room: AppRoom) => Reply | Promise<Reply>,
): Promise<Reply> {
  const { services, app } = context;
  const { roomId } = await findHostedRoom(services.db.prisma, app, request.id);
  const done = await reviseRoom(services, roomId, async (draft, tx) => {
    const scope = operation === "withdraw" ? await withdrawalScope(tx, { roomId }) : operation;
    const key = { scope: `${scope} ${roomId}`, about: () => ({ roomId }) };
    return once(appReceiptKey<Reply>(context, tx, request, key), async () =>
      change({ draft, tx }, await findHostedRoom(tx, app, roomId)),
    );
  });
  if (!done) throw roomNotFound();
  return done.result;
}
