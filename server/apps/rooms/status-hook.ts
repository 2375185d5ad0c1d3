import { openQuestionsIn } from "../../agents/corner";
import type { Transaction } from "../../platform/database/database";
import { RoomDraft } from "../../room/room-draft";
import type { CommitHook } from "../../room/services";
import { queueAppEvent } from "../../webhooks/app-webhook";
import { refOf } from "./hosted-room";

/** The app's webhook also hears when the question passes to the other side. It carries no word of a side or an agent. */
async function updateStatus(tx: Transaction, draft: RoomDraft): Promise<void> {
  const { id: roomId, closedReason, documentVersion } = draft.room;
  const before = await tx.hostedRoom.findUnique({ where: { roomId }, include: { sides: true } });
  if (!before) return;
  const askedSeatId = (await openQuestionsIn(tx, roomId))[0]?.seatId ?? null;
  const stuck = await tx.hostedVoice.findFirst({
    where: { roomId, stuckReason: { not: null } },
    select: { stuckReason: true },
  });
  const whileOpen = stuck ? "stuck" : askedSeatId ? "needs_decision" : "talking";
  const status = closedReason === "vote" ? "agreed" : closedReason ? "closed" : whileOpen;
  if (status === before.status && askedSeatId === before.askedSeatId) return;
  await tx.hostedRoom.updateMany({ where: { roomId }, data: { status, askedSeatId } });
  const data = {
    room_id: roomId,
    status,
    previous_status: before.status,
    asked_side: refOf(before, askedSeatId) ?? null,
    stuck_reason: stuck?.stuckReason ?? null,
    document_version: documentVersion || null,
    metadata: before.metadata,
  };
  await queueAppEvent({ tx, draft }, before.appId, { type: "room.status_changed", data });
}

/** Works out the contract's status from what the room's seats, voices and document are doing. */
export const appStatusHook: CommitHook = {
  concerns: ({ room }) => room.admission === "app",
  run: updateStatus,
};
