import { closeQuestions } from "../../agents/corner";
import { isVoices } from "../../documents/signer";
import { dropApproval } from "../../documents/withdrawals";
import { Refusal } from "../../platform/refusal";
import { newToken } from "../../platform/secrets/tokens";
import { newSeatKey, seatUrlOf } from "../../room/access/seat-keys";
import { refuseIfChurning } from "../../room/changes/quota";
import type { RoomDraft } from "../../room/changes/room-draft";
import { handOverTo } from "../../room/links";
import { asParty } from "../../room/log/line-events";
import { seatWithId, type Participant } from "../../room/room-state";
import type { Context } from "../../room/trpc";
import type { AsApp } from "../app-access";
import type { SeatRequest, SideRef } from "../hosted-requests.types";
import type { AgentPass, SeatLink } from "../hosted.types";
import { refuseIfEnded } from "./act-for-side";
import { changeHostedRoom } from "./change-hosted-room";
import { findSide } from "./hosted-room";

/** A side has no page until one is asked for. */
export function linkTo(
  { services: { keyring }, origin }: Context,
  draft: RoomDraft,
  seat: Participant,
  replace = false,
): SeatLink {
  if (seat.encryptedSeatKey && !replace) return { seat_url: seatUrlOf(keyring, origin, seat) };
  const key = newSeatKey(keyring);
  draft.updateParticipant(seat, { ...key, holderId: null });
  return { seat_url: seatUrlOf(keyring, origin, key) };
}

/** Only its hash is kept, so the token is shown this once, and the one before stops working. */
export function issuePass({ services, origin }: Context, draft: RoomDraft, seat: Participant): AgentPass {
  const token = newToken("participant");
  draft.updateParticipant(seat, { tokenHash: services.keyring.hash(token) });
  return { token, invite: handOverTo(origin, draft.room, token) };
}

/** It works in a room that has ended too, where the page shows the outcome and the certificate. */
export function seatLinkFor(context: AsApp, request: SideRef & SeatRequest): Promise<SeatLink> {
  return changeHostedRoom(context, "seat", request, async (edit, room) => {
    const seat = seatWithId(edit.draft.room, findSide(room, request.ref).id);
    // Whoever approved with the old link could no longer withdraw.
    if (request.replace)
      await dropApproval(edit, seat, { only: ({ credential }) => credential === "seat_page", cause: "shut_out" });
    return linkTo(context, edit.draft, seat, request.replace ?? false);
  });
}

export function passFor(context: AsApp, request: SideRef): Promise<AgentPass> {
  return changeHostedRoom(context, "token", request, async (edit, room) => {
    const { draft } = edit;
    const seat = seatWithId(draft.room, findSide(room, request.ref).id);
    refuseIfEnded(room);
    if (seat.voice !== "agent") {
      const hint = "Open the room with the side's `voice` as `agent`, or hand the seat over on its page.";
      throw new Refusal("voice_is_elsewhere", "No outside agent speaks for this side.", {}, hint);
    }
    refuseIfChurning(draft.room);
    draft.record("token_reissued", { party: asParty(seat) });
    await dropApproval(edit, seat, { only: isVoices, cause: "token_reissued" });
    await closeQuestions(edit, { seatId: seat.id, asks: "approval" });
    return issuePass(context, draft, seat);
  });
}
