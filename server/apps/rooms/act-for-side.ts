import { answerQuestion, tellVoice } from "../../agents/instruct";
import { approveVersion } from "../../documents/approvals";
import { issuerOf } from "../../documents/certificate";
import type { Signer } from "../../documents/signer";
import { Refusal } from "../../platform/refusal";
import { eraseRoom } from "../../retention/erase-room";
import { runHooks, type Edit } from "../../room/change-room";
import { seatWithId } from "../../room/room-state";
import type { AsApp } from "../app-access";
import type { DecisionRequest, SideRef } from "../hosted-requests.types";
import type { HostedMessage, HostedRoomView } from "../hosted.types";
import { changeHostedRoom } from "./change-hosted-room";
import { findHostedRoom, findSide, hostedRoomViewOf, type AppRoom } from "./hosted-room";
import { hostedMessageOf } from "./read-rooms";

function refuseIfEnded({ status }: AppRoom): void {
  if (status === "closed") throw new Refusal("room_closed", "This room is closed.");
  if (status === "agreed") throw new Refusal("room_agreed", "Both sides have approved the document.");
}

function signerFor({ draft }: Edit, room: AppRoom, ref: string): Signer {
  return { seat: seatWithId(draft.room, findSide(room, ref).id), credential: "app_key" };
}

async function viewAfter({ services, app }: AsApp, edit: Edit): Promise<HostedRoomView> {
  await runHooks(services.features, edit);
  return hostedRoomViewOf(edit.tx, app, edit.draft.room.id);
}

export function decideFor(context: AsApp, request: SideRef & DecisionRequest): Promise<HostedRoomView> {
  return changeHostedRoom(context, "decide", request, async (edit, room) => {
    const signer = signerFor(edit, room, request.ref);
    refuseIfEnded(room);
    await answerQuestion(issuerOf(context), edit, signer, request);
    return viewAfter(context, edit);
  });
}

/** A side may approve whenever there is a document, also while the agents talk or are stuck. */
export function approveFor(context: AsApp, request: SideRef & { version: number }): Promise<HostedRoomView> {
  return changeHostedRoom(context, "approve", request, async (edit, room) => {
    const signer = signerFor(edit, room, request.ref);
    if (room.status === "closed") refuseIfEnded(room);
    await approveVersion(issuerOf(context), edit, signer, request.version);
    return viewAfter(context, edit);
  });
}

export function writeFor(context: AsApp, request: SideRef & { text: string }): Promise<HostedMessage> {
  return changeHostedRoom(context, "write", request, async (edit, room) => {
    const signer = signerFor(edit, room, request.ref);
    refuseIfEnded(room);
    return hostedMessageOf(room, { ...(await tellVoice(edit, signer.seat, request.text)), channel: "corner" });
  });
}

/** Stops the talks for good, a call in flight included. All that was written stays readable. */
export function closeHostedRoom(context: AsApp, id: string): Promise<HostedRoomView> {
  return changeHostedRoom(context, "close", { id }, async (edit, { status }) => {
    const { draft } = edit;
    if (status === "closed") return viewAfter(context, edit);
    draft.record("closed", "The room is closed.");
    draft.update({ closedAt: draft.now, closedReason: "owner" });
    return viewAfter(context, edit);
  });
}

export async function deleteHostedRoom({ services, app }: AsApp, id: string): Promise<{ deleted: true }> {
  const { roomId } = await findHostedRoom(services.db.prisma, app, id);
  await eraseRoom(services, roomId, "deleted", () => true);
  return { deleted: true };
}
