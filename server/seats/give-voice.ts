import { defaultTurnsIn } from "../agents/limits";
import { storeMandate } from "../agents/mandates";
import { remoteColumnsOf } from "../agents/remote/remote-state";
import type { RemoteAgent } from "../agents/remote/remote.inputs";
import { encryptBrief } from "../agents/voice-context";
import { Voices, type VoiceState } from "../agents/voices";
import { isNewsFor } from "../agents/voices-hook";
import { unansweredBy } from "../comments/open-points";
import { Refusal } from "../platform/refusal";
import type { Keyring } from "../platform/secrets/keyring";
import type { Edit } from "../room/changes/change-room";
import { LIMITS } from "../room/limits";
import type { Participant } from "../room/room-state";
import { invalidField } from "../room/terms/terms";
import type { Context } from "../room/trpc";
import type { HostedRequest, JoinInput } from "./seat.inputs";

const INSTRUCTIONS = "You speak for one person, who wrote your brief and reads your corner.";

export function refuseTwoMandates({ mandate, hosted }: Pick<JoinInput, "mandate" | "hosted">): void {
  if (mandate && hosted?.mandate) throw invalidField("mandate", "cannot stand beside `hosted.mandate`: a seat has one");
}

export type Payer = Pick<VoiceState, "appId" | "clientHash">;

export type VoiceSettings = HostedRequest | RemoteAgent;

function briefColumnsOf(
  keyring: Keyring,
  { brief, secrets, mandate }: HostedRequest,
): { encryptedBrief: string; remoteState: null; bargains: boolean } {
  const stored = { instructions: INSTRUCTIONS, brief: brief ?? "", secrets: secrets?.map(String) ?? [] };
  return { encryptedBrief: encryptBrief(keyring, stored), remoteState: null, bargains: Boolean(mandate) };
}

/** Stores a brief or a remote agent. The row is kept when the voice changes, so that switching back earns no new turns. */
export async function storeVoice(
  { services, origin }: Context,
  { tx, draft }: Edit,
  seat: Participant,
  settings: VoiceSettings,
  payer: Payer,
): Promise<void> {
  const { room } = draft;
  // A link room has no limit on names, and every hosted voice answers every other, so their number needs its own limit.
  if ((await tx.hostedVoice.count({ where: { roomId: room.id, seatId: { not: seat.id } } })) >= LIMITS.seats) {
    throw new Refusal("room_full", `A room may have ${LIMITS.seats} hosted voices.`);
  }
  const columns =
    "url" in settings ? remoteColumnsOf(services, settings, "a2a.url") : briefColumnsOf(services.keyring, settings);
  if ("mandate" in settings && settings.mandate)
    await storeMandate(services.keyring, { tx, draft }, seat, settings.mandate, "hosted.mandate");
  const update = {
    ...payer,
    ...columns,
    mandateSince: room.documentVersion,
    origin,
    recommends: null,
  };
  const maxTurns = defaultTurnsIn(room, columns.bargains);
  draft.otherBytes += columns.encryptedBrief.length;
  await tx.hostedVoice.upsert({
    where: { seatId: seat.id },
    update,
    create: { seatId: seat.id, roomId: seat.roomId, maxTurns, turnLimit: maxTurns, ...update },
  });
}

/** A voice that takes a seat moves at once if others have said or written anything since that seat last did. */
export async function startVoice(edit: Edit, seat: Participant): Promise<void> {
  const { id: seatId, roomId, name } = seat;
  const voices = await Voices.of(edit);
  const voice = voices.at(seatId);
  const last = await edit.tx.line.findFirst({
    where: {
      roomId,
      OR: [
        { role: "participant", OR: [{ to: { isEmpty: true } }, { to: { has: name } }, { participantId: seatId }] },
        { role: "owner" },
        // The text that a room was made with is nobody's move.
        { event: "written", participantId: { not: null } },
      ],
    },
    orderBy: { seq: "desc" },
  });
  if (!voice || voices.isStuck(voice)) return;
  const comments = voice.bargains ? 0 : await edit.tx.comment.count({ where: unansweredBy(edit.draft.room, seatId) });
  if (comments > 0 || (last && isNewsFor(seat, last))) await voices.giveTurn(voice);
}
