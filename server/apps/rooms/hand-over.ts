import { closeQuestions } from "../../agents/corner";
import { forgetRefusals } from "../../agents/mandates";
import { isAgentCredential } from "../../documents/signer";
import { withdrawOpenApproval } from "../../documents/withdrawals";
import { Refusal } from "../../platform/refusal";
import { newToken } from "../../platform/secrets/tokens";
import { newSeatKey, seatUrlOf } from "../../room/access/seat-keys";
import { enforceSystemLineLimit } from "../../room/changes/quota";
import type { RoomDraft } from "../../room/changes/room-draft";
import { handOverTo } from "../../room/links";
import { asParty } from "../../room/log/line-events";
import { seatWithId, type Participant } from "../../room/room-state";
import type { Context } from "../../room/trpc";
import { forgetPerson } from "../../signers/seat-person";
import type { AsApp } from "../app-access";
import type { SeatRequest, SideRef } from "../hosted-requests.types";
import type { AgentPass, SeatLink } from "../hosted.types";
import { refuseIfEnded } from "./act-for-side";
import { changeHostedRoom } from "./change-hosted-room";
import { findSide } from "./hosted-room";

/** Returns the link to a side's page. The link is created the first time that it is asked for. */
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

/** Issues a token for the side's agent, replacing any earlier one. Only its hash is kept, so it is shown once. */
export function issueAgentToken({ services, origin }: Context, draft: RoomDraft, seat: Participant): AgentPass {
  const token = newToken("participant");
  draft.updateParticipant(seat, { tokenHash: services.keyring.hash(token) });
  return { token, invite: handOverTo(origin, draft.room, token) };
}

/** This also works after the room has ended, when the page shows the outcome and the certificate. */
export function seatLinkFor(context: AsApp, request: SideRef & SeatRequest): Promise<SeatLink> {
  return changeHostedRoom(context, "seat", request, async (edit, room) => {
    const seat = seatWithId(edit.draft.room, findSide(room, request.ref).id);
    // An approval given with the old link is withdrawn, because whoever gave it loses access.
    if (request.replace) {
      await withdrawOpenApproval(edit, seat, {
        only: ({ credential }) => credential === "seat_page",
        cause: "shut_out",
      });
      await forgetPerson(edit, seat);
    }
    return linkTo(context, edit.draft, seat, request.replace ?? false);
  });
}

export function agentTokenFor(context: AsApp, request: SideRef): Promise<AgentPass> {
  return changeHostedRoom(context, "token", request, async (edit, room) => {
    const { draft } = edit;
    const seat = seatWithId(draft.room, findSide(room, request.ref).id);
    refuseIfEnded(room);
    if (seat.voice !== "agent") {
      const hint = "Open the room with the side's `voice` as `agent`, or hand the seat over on its page.";
      throw new Refusal("voice_is_elsewhere", "No outside agent speaks for this side.", {}, hint);
    }
    enforceSystemLineLimit(draft.room);
    draft.record("token_reissued", { party: asParty(seat) });
    await withdrawOpenApproval(edit, seat, { only: isAgentCredential, cause: "token_reissued" });
    await closeQuestions(edit, { seatId: seat.id, asks: "approval" });
    await forgetRefusals(edit, seat.id);
    return issueAgentToken(context, draft, seat);
  });
}
