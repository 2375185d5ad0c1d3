import { closeQuestions } from "../agents/corner";
import { resumeOrRetry } from "../agents/instruct";
import { changeMandate, forgetRefusals, storeMandate } from "../agents/mandates";
import { freshState, remoteStateOf } from "../agents/remote/remote-state";
import { IDLE } from "../agents/voices";
import { requirePersonsApproval } from "../documents/withdrawals";
import { removeKey, setAgentsKey } from "../keys/seat-key";
import { Refusal } from "../platform/refusal";
import { voidReceipts } from "../platform/retries";
import { newToken } from "../platform/secrets/tokens";
import { visitorOf, type RoomRef } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import { refuseAgentsLink } from "../room/access/seat-keys";
import { refuseIfLocked } from "../room/access/seat-locks";
import { changeRoom, type Edit } from "../room/changes/change-room";
import { refuseIfClosed } from "../room/changes/close-room";
import { enforceSystemLineLimit } from "../room/changes/quota";
import { handOverTo } from "../room/links";
import { asParty } from "../room/log/line-events";
import { dropVote } from "../room/participants/vote-to-close";
import { requires } from "../room/requirements";
import { seatWithId, type Participant, type RoomState } from "../room/room-state";
import { participantViewOf } from "../room/room-view";
import { takesHostedTurns, type ParticipantView } from "../room/room.types";
import { invalidField } from "../room/terms/terms";
import type { Context } from "../room/trpc";
import { refuseTwoMandates, startVoice, storeVoice, type Payer, type VoiceSettings } from "./give-voice";
import type { MandateInput, SeatSettingsInput, VoiceInput } from "./seat.inputs";
import { choosePayer } from "./sponsors";

/** In an app's room, a hosted voice always runs on that app. */
async function payerFor(context: Context, ref: RoomRef, settings: VoiceSettings): Promise<Payer> {
  const { room } = await openRoom(context.services, visitorOf(context, ref), "changeAgent");
  const appRoom = await context.services.db.prisma.hostedRoom.findUnique({ where: { roomId: room.id } });
  return appRoom ? { appId: appRoom.appId, clientHash: null } : choosePayer(context, settings);
}

/** Goes back to the seat's last brief or last remote agent. A seat keeps one or the other. */
async function reuseVoice({ tx }: Edit, { id: seatId }: Participant, voice: Participant["voice"]): Promise<void> {
  const stored = await tx.hostedVoice.findUnique({ where: { seatId }, select: { remoteState: true } });
  const remote = stored && remoteStateOf(stored);
  if (!stored || (voice === "a2a") !== Boolean(remote))
    throw invalidField(
      voice,
      `is required for a seat that has no ${voice === "a2a" ? "agent's address" : "brief"} stored`,
    );
  // The agent starts a new conversation, or an answer that it finished after losing the seat would still be posted.
  if (remote)
    await tx.hostedVoice.updateMany({
      where: { seatId },
      data: { remoteState: JSON.stringify(freshState(remote.host)) },
    });
}

/** Hands the seat to a voice, and silences the one before. Handing it to an agent again gives a new token. */
export async function changeVoice(
  context: Context,
  { voice, hosted, a2a, mandate, ...ref }: VoiceInput,
): Promise<{ token: string | null; invite: string | null }> {
  const { services, origin } = context;
  refuseTwoMandates({ hosted, mandate });
  const settings = voice === "hosted" ? hosted : voice === "a2a" ? a2a : null;
  const payer = settings && (await payerFor(context, ref, settings));
  const token = voice === "agent" ? newToken("participant") : null;
  return changeRoom(
    services,
    visitorOf(context, ref),
    // An admin who stands in for a side may change its voice, but must not be given a token.
    token ? "changeLink" : "changeAgent",
    async ({ tx, draft, access: { participant: seat } }) => {
      const edit = { tx, draft };
      refuseIfClosed(draft.room);
      await tx.hostedVoice.updateMany({
        where: { seatId: seat.id },
        data: { ...IDLE, recommends: null, stuckReason: null, stuckDetail: null },
      });
      await forgetRefusals(edit, seat.id);
      if (mandate) await storeMandate(services.keyring, edit, seat, mandate);
      if (settings && payer) await storeVoice(context, edit, seat, settings, payer);
      else if (takesHostedTurns(voice)) await reuseVoice(edit, seat, voice);
      // The limit on system lines never stops a person from taking their seat back.
      if (voice !== "person") enforceSystemLineLimit(draft.room);
      // A new voice, token or brief has to be trusted anew, and what the old one did no longer counts.
      if (voice !== seat.voice || token || settings) {
        await requirePersonsApproval(edit, seat, "voice_changed");
        if (seat.voted && !seat.votedByPerson) dropVote(draft, seat, "voice_changed");
      }
      // An agent's key goes with its token.
      if ((voice !== seat.voice || token) && !seat.passkeyId) removeKey(draft, seat);
      draft.updateParticipant(seat, {
        voice,
        tokenHash: token && services.keyring.hash(token),
        tokenIsReissued: false,
      });
      await closeQuestions(edit, { seatId: seat.id });
      await voidReceipts(tx, { roomId: seat.roomId, participantId: seat.id });
      if (voice !== seat.voice) draft.record("voice_changed", { party: asParty(seat), voice });
      await startVoice(edit, seat);
      return { token, invite: token && handOverTo(origin, draft.room, token) };
    },
  );
}

export function setMandate(context: Context, { mandate, ...ref }: MandateInput): Promise<void> {
  const { services } = context;
  return changeRoom(services, visitorOf(context, ref), "changeAgent", ({ tx, draft, access }) => {
    refuseIfClosed(draft.room);
    return changeMandate(services.keyring, { tx, draft }, access.participant, mandate);
  });
}

/** Refuses unless the caller may let the seat's agent approve by itself. */
function refuseUnlessMayDelegate(room: RoomState, seat: Participant, isPerson: boolean): void {
  const field = "personApproves";
  if (requires(room, "person")) throw invalidField(field, "stays on, since this room requires that a person approves");
  if (seat.passkeyId) throw invalidField(field, "stays on while the seat has a passkey, since only that can approve");
  if (takesHostedTurns(seat.voice) && requires(room, "signature"))
    throw invalidField(field, "stays on, since this room requires a signature and this agent has no key");
  if (!isPerson)
    throw new Refusal("seat_page_required", "Only the seat's page switches `personApproves` off.", { field });
  refuseAgentsLink(seat);
  if (!seat.tokenIsReissued) return;
  const message = "The room's owner has seen your agent's token. Hand the seat to your agent anew first.";
  throw new Refusal("seat_page_required", message, { field });
}

export function updateSeat(
  context: Context,
  { personApproves: wanted, publicKey, ...ref }: SeatSettingsInput,
): Promise<ParticipantView> {
  if (typeof wanted !== "boolean" && !publicKey) throw invalidField("personApproves", "or `publicKey` is required");
  const { services } = context;
  const visitor = visitorOf(context, ref);
  return changeRoom(services, visitor, visitor.standIn ? "changeAgent" : "identify", async ({ tx, draft, access }) => {
    const { participant: seat, isPerson } = access;
    refuseIfLocked(access);
    const personApproves = wanted ?? seat.personApproves;
    if (publicKey && isPerson) throw invalidField("publicKey", "needs the seat's token. Its page makes a passkey");
    if (publicKey) await setAgentsKey(context, { tx, draft }, seat, publicKey);
    if (seat.personApproves && !personApproves) refuseUnlessMayDelegate(draft.room, seat, isPerson);
    if (personApproves !== seat.personApproves) draft.updateParticipant(seat, { personApproves });
    return participantViewOf(services.presence, seatWithId(draft.room, seat.id));
  });
}

export function retryVoiceNow(context: Context, ref: RoomRef): Promise<void> {
  return changeRoom(context.services, visitorOf(context, ref), "changeAgent", async ({ tx, draft, access }) => {
    refuseIfClosed(draft.room);
    enforceSystemLineLimit(draft.room);
    await resumeOrRetry({ tx, draft }, access.participant);
  });
}
