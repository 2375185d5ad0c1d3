import { openQuestionsIn } from "../../agents/corner";
import { currentFacts } from "../../documents/versions";
import { valuesOf } from "../../documents/wording";
import type { Keyring } from "../../platform/secrets/keyring";
import { rulesOf } from "../../room/admission";
import type { Edit } from "../../room/changes/change-room";
import type { CommitHook } from "../../room/services";
import { queueAppEvent } from "../../webhooks/app-webhook";
import { appPdfPathOf, refOf, WITH_SIDES, type AppRoom } from "./hosted-room";
import { askPeople, recordWhoSpeaks } from "./sides-in-person";

/** Stores the status, and tells the app's webhook if it or the asked side changed. The event holds no message text. */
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
    closed_reason: closedReason ?? undefined,
    stuck_reason: stuck?.stuckReason ?? null,
    document_version: documentVersion || null,
    document_sha256: document?.sha256 ?? null,
    agreed_by: agreedBy,
    pdf_path: appPdfPathOf(roomId, status),
    values: document?.agreedAt ? valuesOf(draft.room, document) : null,
    metadata: before.metadata,
  };
  await queueAppEvent({ tx, draft }, before.appId, { type: "room.status_changed", data });
}

/** Works out the room's `status` for the apps API, from the state of its seats, voices and document. */
export const appStatusHook = (keyring: Keyring): CommitHook => ({
  concerns: ({ room }) => rulesOf(room).belongsToApp,
  async run(tx, draft) {
    const room = await tx.hostedRoom.findUnique({ where: { roomId: draft.room.id }, include: WITH_SIDES });
    if (!room) return;
    await recordWhoSpeaks({ tx, draft }, room);
    await askPeople(keyring, { tx, draft });
    await updateStatus({ tx, draft }, room);
  },
});
