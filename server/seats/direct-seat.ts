import { requireAccount } from "../accounts/organizations/permissions";
import { closeQuestions } from "../agents/corner";
import { tryNow } from "../agents/instruct";
import { changeMandate } from "../agents/mandates";
import { SETTLED } from "../agents/voices";
import { overruleVoice } from "../documents/approvals";
import { quoted } from "../platform/names";
import { Refusal } from "../platform/refusal";
import { newToken } from "../platform/secrets/tokens";
import { visitorOf, type RoomRef } from "../room/access";
import { changeRoom } from "../room/change-room";
import { refuseIfClosed } from "../room/close-room";
import { handOverInvite } from "../room/invites";
import { openRoom } from "../room/open-room";
import { refuseIfChurning } from "../room/quota";
import { voidReceipts } from "../room/retries";
import { participantViewOf } from "../room/room-view";
import type { ParticipantView } from "../room/room.types";
import { newSeatKey, seatUrlOf } from "../room/seat-keys";
import type { Context } from "../room/trpc";
import { startVoice, storeBrief, type Payer } from "./give-voice";
import type { HostedRequest, MandateInput, VoiceInput } from "./seat.inputs";
import { choosePayer } from "./sponsors";

const SPEAKERS = { agent: "their own agent", person: "the person", hosted: "a hosted agent" };

/** In an app's room, a hosted voice always runs on that app. */
async function payerFor(context: Context, ref: RoomRef, hosted: HostedRequest): Promise<Payer> {
  const { room } = await openRoom(context.services, visitorOf(context, ref), "direct");
  const appRoom = await context.services.db.prisma.hostedRoom.findUnique({ where: { roomId: room.id } });
  return appRoom ? { appId: appRoom.appId, clientHash: null } : choosePayer(context, hosted);
}

/** Hands the seat to a voice, and silences the one before. Handing it to an agent again gives a new token. */
export async function changeVoice(
  context: Context,
  { voice, hosted, ...ref }: VoiceInput,
): Promise<{ token: string | null; invite: string | null }> {
  const { services, origin } = context;
  const payer = hosted && voice === "hosted" && (await payerFor(context, ref, hosted));
  const token = voice === "agent" ? newToken("participant") : null;
  return changeRoom(
    services,
    visitorOf(context, ref),
    "direct",
    async ({ tx, draft, access: { participant: seat } }) => {
      const edit = { tx, draft };
      refuseIfClosed(draft.room);
      const stopped = await tx.hostedVoice.updateMany({
        where: { seatId: seat.id },
        data: { ...SETTLED, recommends: null, stuckReason: null, stuckDetail: null },
      });
      if (hosted && payer) await storeBrief(context, edit, seat, hosted, payer);
      else if (voice === "hosted" && stopped.count === 0) {
        throw new Refusal("invalid_request", "`hosted` is required for a seat that has never had a brief.", {
          field: "hosted",
        });
      }
      // A new voice, or a new brief, has to be trusted anew.
      if (voice !== seat.voice || hosted) await overruleVoice(edit, seat);
      draft.updateParticipant(seat, {
        voice,
        tokenHash: token && services.keyring.hash(token),
        tokenIsReissued: false,
      });
      await closeQuestions(edit, { seatId: seat.id });
      await voidReceipts(tx, { roomId: seat.roomId, participantId: seat.id });
      if (voice !== seat.voice) {
        // Nothing may keep a person from taking their seat back.
        if (voice !== "person") refuseIfChurning(draft.room);
        draft.record("voice_changed", `For ${quoted(seat.name)}, ${SPEAKERS[voice]} speaks now.`, seat);
      }
      await startVoice(edit, seat);
      return { token, invite: token && handOverInvite(`${origin}/api/v1/rooms/${seat.roomId}`, token) };
    },
  );
}

export function setMandate(context: Context, { mandate, ...ref }: MandateInput): Promise<void> {
  const { services } = context;
  return changeRoom(services, visitorOf(context, ref), "direct", ({ tx, draft, access }) => {
    refuseIfClosed(draft.room);
    return changeMandate(services.keyring, { tx, draft }, access.participant, mandate);
  });
}

export function setPersonApproves(
  context: Context,
  { personApproves, ...ref }: RoomRef & { personApproves: boolean },
): Promise<ParticipantView> {
  const { services } = context;
  return changeRoom(
    services,
    visitorOf(context, ref),
    "identify",
    ({ draft, access: { participant: seat, isPerson } }) => {
      if (seat.personApproves && !personApproves && (!isPerson || seat.tokenIsReissued)) {
        const message = isPerson
          ? "The room's owner has seen your agent's token. Hand the seat to your agent anew first."
          : "Only the seat's page switches `personApproves` off.";
        throw new Refusal("seat_page_required", message, { field: "personApproves" });
      }
      if (personApproves !== seat.personApproves) draft.updateParticipant(seat, { personApproves });
      return participantViewOf(services.presence, { ...seat, personApproves });
    },
  );
}

/** The old link dies, and only whoever is signed in here finds the new one in a dashboard. */
export function replaceLink(context: Context, ref: RoomRef): Promise<{ seatUrl: string }> {
  const { services, origin, account } = context;
  return changeRoom(
    services,
    visitorOf(context, ref),
    "direct",
    async ({ tx, draft, access: { participant: seat } }) => {
      const key = newSeatKey(services.keyring);
      draft.updateParticipant(seat, { ...key, holderId: account?.userId ?? null });
      await voidReceipts(tx, { roomId: seat.roomId, participantId: seat.id });
      return { seatUrl: seatUrlOf(services.keyring, origin, key) };
    },
  );
}

export function keepInDashboard(context: Context, ref: RoomRef): Promise<void> {
  const { userId: holderId } = requireAccount(context.account);
  return changeRoom(context.services, visitorOf(context, ref), "direct", ({ draft, access: { participant: seat } }) => {
    if (seat.holderId !== holderId) draft.updateParticipant(seat, { holderId });
  });
}

export function prodVoice(context: Context, ref: RoomRef): Promise<void> {
  return changeRoom(context.services, visitorOf(context, ref), "direct", async ({ tx, draft, access }) => {
    refuseIfClosed(draft.room);
    refuseIfChurning(draft.room);
    await tryNow({ tx, draft }, access.participant);
  });
}
