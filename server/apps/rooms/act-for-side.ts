import { APPROVE } from "../../agents/approval-questions";
import type { SeenLine } from "../../agents/corner";
import { answerQuestion, isOption, questionFor, tellVoice, resumeOrRetry } from "../../agents/instruct";
import { changeMandate, forgetRefusals } from "../../agents/mandates";
import { isHosted } from "../../agents/voices";
import { approveVersion } from "../../documents/approvals";
import { issuerOf } from "../../documents/certificate";
import type { Signer } from "../../documents/signer";
import { withdrawApproval } from "../../documents/withdrawals";
import { Refusal } from "../../platform/refusal";
import { eraseRoom } from "../../retention/erase-room";
import { plainAccess } from "../../room/access/access";
import { runHooks, type Edit } from "../../room/changes/change-room";
import { enforceSystemLineLimit } from "../../room/changes/quota";
import { composeMessage, intentOf } from "../../room/log/compose-message";
import { seatWithId, type Participant } from "../../room/room-state";
import { hasAppKey, type AsApp } from "../app-access";
import type {
  ApprovalRequest,
  DecisionRequest,
  MandateRequest,
  Retriable,
  SideMessageRequest,
  SideRef,
} from "../hosted-requests.types";
import type { HostedMessage, HostedRoomView } from "../hosted.types";
import { changeHostedRoom } from "./change-hosted-room";
import { appRulesOf, findHostedRoom, findSide, hostedRoomViewOf, type AppRoom } from "./hosted-room";
import { hostedMessageOf } from "./read-rooms";

export function refuseIfEnded({ status }: AppRoom): void {
  if (status === "closed") throw new Refusal("room_closed", "This room is closed.");
  if (status === "agreed") throw new Refusal("room_agreed", "Both sides have approved the document.");
}

export function signerFor(context: AsApp, { draft }: Edit, room: AppRoom, ref: string): Signer {
  return {
    seat: seatWithId(draft.room, findSide(room, ref).id),
    credential: hasAppKey(context) ? "app_key" : "account",
  };
}

async function viewAfter({ services, app }: AsApp, edit: Edit): Promise<HostedRoomView> {
  await runHooks(services, edit);
  const { id, agreedBy } = edit.draft.room;
  // The room's row is not written until the commit ends, so what it holds comes from the draft.
  return { ...(await hostedRoomViewOf(edit.tx, app, id)), ...appRulesOf(edit.draft.room), agreed_by: agreedBy };
}

export function decideFor(context: AsApp, request: SideRef & DecisionRequest): Promise<HostedRoomView> {
  return changeHostedRoom(context, "decide", request, async (edit, room) => {
    const signer = signerFor(context, edit, room, request.ref);
    refuseIfEnded(room);
    const { choice, version } = request;
    const open = await questionFor(edit, signer.seat, request.question_id);
    if (open.asks === "approval" && isOption(choice, APPROVE))
      await approveVersion(issuerOf(context), edit, signer, version ?? open.version ?? 0);
    else await answerQuestion(edit, signer.seat, open, choice);
    return viewAfter(context, edit);
  });
}

/** A side may approve or withdraw whenever there is a document, even while the agents are talking or stuck. */
export function approveFor(context: AsApp, request: SideRef & ApprovalRequest): Promise<HostedRoomView> {
  const withdraws = request.approve === false;
  return changeHostedRoom(context, withdraws ? "withdraw" : "approve", request, async (edit, room) => {
    const signer = signerFor(context, edit, room, request.ref);
    if (room.status === (withdraws ? "agreed" : "closed")) refuseIfEnded(room);
    await forgetRefusals(edit, signer.seat.id);
    if (withdraws) await withdrawApproval(edit, signer, request.version);
    else await approveVersion(issuerOf(context), edit, signer, request.version, { signature: request.signature });
    return viewAfter(context, edit);
  });
}

export function setMandateFor(context: AsApp, request: SideRef & MandateRequest): Promise<HostedRoomView> {
  return changeHostedRoom(context, "mandate", request, async (edit, room) => {
    const { seat } = signerFor(context, edit, room, request.ref);
    refuseIfEnded(room);
    await changeMandate(context.services.keyring, edit, seat, request.mandate);
    return viewAfter(context, edit);
  });
}

/** The hosted voices of an app's room stop and resume together, so resuming any one of them is enough. */
async function resumeVoices(edit: Edit): Promise<void> {
  const seat = edit.draft.room.participants.find(isHosted);
  if (seat) await resumeOrRetry(edit, seat);
}

function sayInTalks({ services }: AsApp, { draft }: Edit, seat: Participant, content: string): SeenLine {
  if (seat.voice !== "person") {
    throw new Refusal(
      "voice_is_elsewhere",
      "An agent speaks for this side.",
      { field: "channel" },
      "Write to its corner.",
    );
  }
  const access = { ...plainAccess(draft.room), participant: seat };
  const { line } = composeMessage(services.keyring, draft, access, intentOf(access, { content }));
  return { id: line.id, channel: "talks", role: "person", seatId: seat.id, text: content, createdAt: draft.now };
}

/** Writing to a side's corner withdraws its approval and resumes a stuck room, whoever speaks for the side. */
async function writeInOwnCorner(edit: Edit, room: AppRoom, seat: Participant, text: string): Promise<SeenLine> {
  const line = await tellVoice(edit, seat, text);
  if (room.status === "stuck" && !isHosted(seat)) await resumeVoices(edit);
  return { ...line, channel: "corner" };
}

export function writeFor(context: AsApp, request: SideRef & SideMessageRequest): Promise<HostedMessage> {
  return changeHostedRoom(context, "write", request, async (edit, room) => {
    const { seat } = signerFor(context, edit, room, request.ref);
    const { channel, text } = request;
    refuseIfEnded(room);
    const line =
      channel === "talks" ? sayInTalks(context, edit, seat, text) : await writeInOwnCorner(edit, room, seat, text);
    return hostedMessageOf(room, line);
  });
}

/** Resumes a stuck room, or calls the model now instead of waiting for a hanging call or a delayed retry. */
export function resumeHostedRoom(context: AsApp, request: Retriable & { id: string }): Promise<HostedRoomView> {
  return changeHostedRoom(context, "resume", request, async (edit, room) => {
    refuseIfEnded(room);
    enforceSystemLineLimit(edit.draft.room);
    await resumeVoices(edit);
    return viewAfter(context, edit);
  });
}

/** Closes the room for good and aborts any running call. Everything that was written stays readable. */
export function closeHostedRoom(context: AsApp, id: string): Promise<HostedRoomView> {
  return changeHostedRoom(context, "close", { id }, async (edit, { status }) => {
    const { draft } = edit;
    if (status === "closed") return viewAfter(context, edit);
    draft.record("closed", { reason: "owner", by: "app" });
    draft.update({ closedAt: draft.now, closedReason: "owner" });
    return viewAfter(context, edit);
  });
}

export async function deleteHostedRoom({ services, app }: AsApp, id: string): Promise<{ deleted: true }> {
  const { roomId } = await findHostedRoom(services.db.prisma, app, id);
  await eraseRoom(services, roomId, { reason: "deleted" });
  return { deleted: true };
}
