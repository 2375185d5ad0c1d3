import { Refusal } from "../../platform/refusal";
import { newToken } from "../../platform/secrets/tokens";
import { handOverInvite } from "../../room/invites";
import type { RoomDraft } from "../../room/room-draft";
import { seatWithId, type Participant } from "../../room/room-state";
import { newSeatKey, seatUrlOf } from "../../room/seat-keys";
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
  if (seat.sealedSeatKey && !replace) return { seat_url: seatUrlOf(keyring, origin, seat) };
  const key = newSeatKey(keyring);
  draft.updateParticipant(seat, { ...key, holderId: null });
  return { seat_url: seatUrlOf(keyring, origin, key) };
}

/** Only its hash is kept, so the token is shown this once, and the one before stops working. */
export function issuePass({ services, origin }: Context, draft: RoomDraft, seat: Participant): AgentPass {
  const token = newToken("participant");
  draft.updateParticipant(seat, { tokenHash: services.keyring.hash(token) });
  return { token, invite: handOverInvite(`${origin}/api/v1/rooms/${seat.roomId}`, token) };
}

/** It works in a room that has ended too, where the page shows the outcome and the certificate. */
export function seatLinkFor(context: AsApp, request: SideRef & SeatRequest): Promise<SeatLink> {
  return changeHostedRoom(context, "seat", request, ({ draft }, room) =>
    linkTo(context, draft, seatWithId(draft.room, findSide(room, request.ref).id), request.replace ?? false),
  );
}

export function passFor(context: AsApp, request: SideRef): Promise<AgentPass> {
  return changeHostedRoom(context, "token", request, ({ draft }, room) => {
    const seat = seatWithId(draft.room, findSide(room, request.ref).id);
    refuseIfEnded(room);
    if (seat.voice === "agent") return issuePass(context, draft, seat);
    const hint = "Open the room with the side's `voice` as `agent`, or hand the seat over on its page.";
    throw new Refusal("voice_is_elsewhere", "No outside agent speaks for this side.", {}, hint);
  });
}
