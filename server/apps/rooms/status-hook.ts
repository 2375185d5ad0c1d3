import { openQuestionsIn } from "../../agents/corner";
import { currentFacts } from "../../documents/versions";
import { valuesOf } from "../../documents/wording";
import { rulesOf } from "../../room/admission";
import type { Edit } from "../../room/changes/change-room";
import type { CommitHook } from "../../room/services";
import { queueAppEvent } from "../../webhooks/app-webhook";
import { refOf, WITH_SIDES, type AppRoom } from "./hosted-room";
import { askPeople, noteWhoSpeaks } from "./sides-in-person";

/** The app's webhook also hears when the question passes to the other side. It carries no word of a side or an agent. */
async function updateStatus({ tx, draft }: Edit, before: AppRoom): Promise<void> {
  const { id: roomId, closedReason, documentVersion, agreedBy, isTest } = draft.room;
  const askedSeatId = (await openQuestionsIn(tx, roomId))[0]?.seatId ?? null;
  const stuck = await tx.hostedVoice.findFirst({
    where: { roomId, stuckReason: { not: null } },
    select: { stuckReason: true },
  });
  const whileOpen = stuck ? "stuck" : askedSeatId ? "needs_decision" : "talking";
  const status = closedReason === "agreed" ? "agreed" : closedReason ? "closed" : whileOpen;
  if (status === before.status && askedSeatId === before.askedSeatId) return;
  await tx.hostedRoom.updateMany({ where: { roomId }, data: { status, askedSeatId } });
  const document = await currentFacts(tx, draft.room);
  const data = {
    room_id: roomId,
    test: isTest,
    status,
    previous_status: before.status,
    asked_side: refOf(before, askedSeatId) ?? null,
    stuck_reason: stuck?.stuckReason ?? null,
    document_version: documentVersion || null,
    document_sha256: document?.sha256 ?? null,
    agreed_by: agreedBy,
    values: document?.agreedAt ? valuesOf(draft.room, document) : null,
    metadata: before.metadata,
  };
  await queueAppEvent({ tx, draft }, before.appId, { type: "room.status_changed", data });
}

/** Works out the contract's status from what the room's seats, voices and document are doing. */
export const appStatusHook: CommitHook = {
  concerns: ({ room }) => rulesOf(room).belongsToApp,
  async run(tx, draft) {
    const room = await tx.hostedRoom.findUnique({ where: { roomId: draft.room.id }, include: WITH_SIDES });
    if (!room) return;
    await noteWhoSpeaks({ tx, draft }, room);
    await askPeople({ tx, draft });
    await updateStatus({ tx, draft }, room);
  },
};
