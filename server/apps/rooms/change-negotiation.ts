import type { Transaction } from "../../platform/database/database";
import { roomNotFound } from "../../room/access";
import { reviseRoom } from "../../room/change-room";
import { Receipt } from "../../room/retries";
import type { Services } from "../../room/services";
import type { AsApp } from "../app-access";
import { queueStatusChange } from "../status-webhook";
import type { Retriable } from "../hosted-requests.types";
import { findHostedRoom, loadHostedRoom } from "./hosted-room";
import { Negotiation } from "./negotiation";

/** The hub's topic that wakes this instance's turn runner. */
export const TURNS_TOPIC = "hosted turns";

type Change<Result> = (negotiation: Negotiation, tx: Transaction) => Result | Promise<Result>;

async function save(tx: Transaction, { draft, room, changes, cornerLines, documents }: Negotiation): Promise<void> {
  if (cornerLines.length > 0) await tx.cornerLine.createMany({ data: cornerLines });
  if (documents.length > 0) await tx.documentVersion.createMany({ data: documents });
  if (Object.keys(changes).length === 0) return;
  await tx.hostedRoom.updateMany({ where: { roomId: room.roomId }, data: changes });
  // A new version of the room wakes its readers, and its turn's holder, on every instance.
  draft.tick();
}

/** Changes a hosted room in one commit, under the room's lock. Gives null if the room is gone. */
export async function reviseNegotiation<Result>(
  services: Services,
  roomId: string,
  change: Change<Result>,
): Promise<{ result: Result } | null> {
  let isHooked = false as boolean;
  const done = await reviseRoom(services, roomId, async (draft, tx) => {
    const before = await loadHostedRoom(tx, roomId);
    if (!before) throw roomNotFound();
    const negotiation = new Negotiation(draft, before);
    const result = await change(negotiation, tx);
    await save(tx, negotiation);
    isHooked = await queueStatusChange(tx, before, negotiation.room);
    return result;
  });
  if (isHooked) services.webhooks.wake();
  services.hub.ring(TURNS_TOPIC);
  return done;
}

export function receiptFor<Reply>(
  { services, app }: AsApp,
  scope: string,
  { idempotencyKey, ...body }: Retriable,
): Receipt<Reply> | null {
  return Receipt.for(services.keyring, { scope, holder: app.id, idempotencyKey, body });
}

/** Changes one of the app's rooms on its behalf. A retry gets the first attempt's reply. */
export async function changeNegotiation<Result extends object>(
  context: AsApp,
  operation: string,
  request: Retriable & { id: string },
  change: Change<Result>,
): Promise<Result> {
  const { roomId } = await findHostedRoom(context.services.db.prisma, context.app, request.id);
  const receipt = receiptFor<Result>(context, `${operation} ${roomId}`, request);
  const done = await reviseNegotiation(context.services, roomId, async (negotiation, tx) => {
    const recalled = await receipt?.recall(tx);
    if (recalled) return recalled;
    const result = await change(negotiation, tx);
    await receipt?.keep(tx, { roomId }, result);
    return result;
  });
  if (!done) throw roomNotFound();
  return done.result;
}
