import { plainAccess } from "../room/access/access";
import type { Edit } from "../room/changes/change-room";
import { RoomDraft } from "../room/changes/room-draft";
import type { Line } from "../room/log/line";
import { tallyOf } from "../room/participants/tally";
import { castVote } from "../room/participants/vote-to-close";
import { presentIn, seatWithId, type Participant } from "../room/room-state";
import type { CommitHook } from "../room/services";
import { keepApprovalQuestions } from "./approval-questions";
import { closeQuestions, openQuestionsIn } from "./corner";
import { isHosted, SETTLED, Voices, type VoiceState } from "./voices";

const OPENING_DELAY_MS = 3000;

type Heard = Pick<Line, "role" | "event" | "participantId" | "to">;

/** Whether a line gives a seat's voice something to answer. What one party says to others alone does not. */
export function isNewsFor({ id, name }: Participant, { role, event, participantId, to }: Heard): boolean {
  if (participantId === id) return false;
  if (role === "participant") return to.length === 0 || to.includes(name);
  return role === "owner" || event === "written";
}

/** Whether any of these lines calls for a move. Two that are done let each other be. */
export function callsForMove(voices: Voices, voice: VoiceState, lines: readonly Heard[]): boolean {
  const isDone = voices.isDone(voice);
  const seat = seatWithId(voices.edit.draft.room, voice.seatId);
  return lines.some((line) => {
    if (isNewsFor(seat, line)) return !(isDone && voices.isDone(voices.at(line.participantId)));
    // A team takes its turns whatever its people approve meanwhile.
    return (
      line.event === "approved" && line.participantId !== voice.seatId && !isDone && voices.teamOf(voice).length === 1
    );
  });
}

/** A hosted voice waits as any agent does: another's words make it due, unless it is waiting for its person. */
async function wakeListeners(voices: Voices): Promise<void> {
  const { tx, draft } = voices.edit;
  const lines = draft.lines.map(({ line }) => line);
  for (const voice of voices.all) {
    const isOnlyOpening = voice.dueAt && voice.encryptedMandate && voice.turns === 0 && !voice.claimId;
    if ((voice.dueAt && !isOnlyOpening) || voices.isStuck(voice) || !callsForMove(voices, voice, lines)) continue;
    const questions = await openQuestionsIn(tx, draft.room.id);
    if (!questions.some(({ seatId, asks }) => seatId === voice.seatId && asks !== "approval"))
      await voices.giveTurn(voice);
  }
}

/** Somebody has to speak first: a hosted voice where only such sit, and else a bargainer once the others have had a moment to. */
async function openTalks(voices: Voices): Promise<void> {
  const { room } = voices.edit.draft;
  const isUntouched = voices.all.every((voice) => voice.turns === 0 && !voice.dueAt && !voice.stuckReason);
  const present = presentIn(room);
  if (!isUntouched || present.length < 2 || room.documentVersion > 0) return;
  const [first, bargainer] = [voices.all[0], voices.all.find(({ encryptedMandate }) => encryptedMandate)];
  const opener = bargainer ?? (present.every(isHosted) ? first : undefined);
  // An opening that was held back has used no turn, and waits for its person.
  if (!opener || (await openQuestionsIn(voices.edit.tx, room.id)).some(({ seatId }) => voices.at(seatId))) return;
  await (present.every(isHosted) ? voices.giveTurn(opener) : voices.retry(opener, {}, OPENING_DELAY_MS));
}

/** Once the document is agreed as it stands, a hosted voice does not keep the room open against the others' votes. */
function joinVote(draft: RoomDraft): void {
  const { room, lines } = draft;
  if (room.agreedVersion !== room.documentVersion || room.pausedAt || tallyOf(room).votes === 0) return;
  if (!lines.some(({ line }) => line.event === "voted" || line.event === "agreed")) return;
  for (const participant of room.participants.filter((seat) => isHosted(seat) && !seat.voted)) {
    castVote(draft, { ...plainAccess(draft.room), participant }, {});
  }
}

/** A guest whose links are revoked can no longer stop their hosted voice, so it stops now. */
async function silenceGuests({ tx, draft }: Edit): Promise<void> {
  const { base, room } = draft;
  if (base.linksRevokedAt ?? !room.linksRevokedAt) return;
  for (const seat of room.participants.filter(
    (each) => isHosted(each) && each.organizationId !== room.organizationId,
  )) {
    draft.updateParticipant(seat, { voice: "person" });
    await tx.hostedVoice.updateMany({ where: { seatId: seat.id }, data: SETTLED });
  }
}

/** A pause stops the calls in flight. Their turns stay due, and are taken when it ends. */
async function followPause(voices: Voices): Promise<void> {
  const { base, room } = voices.edit.draft;
  if (Boolean(base.pausedAt) === Boolean(room.pausedAt)) return;
  for (const voice of voices.all) if (voice.dueAt) await voices.retry(voice);
}

/** Makes due the voices that have something to answer, and keeps their people's questions up to date. */
export const voicesHook: CommitHook = {
  concerns: (draft) => draft.changesMoreThanTheLog || draft.room.participants.some(isHosted),
  async run(tx, draft) {
    await silenceGuests({ tx, draft });
    joinVote(draft);
    const voices = await Voices.of({ tx, draft });
    const { id: roomId, closedAt, participants } = draft.room;
    const ended = participants.filter(({ id, leftAt }) => closedAt ?? (leftAt && draft.participantChanges.has(id)));
    if (ended.length > 0) {
      const seatId = closedAt ? undefined : { in: ended.map(({ id }) => id) };
      await tx.hostedVoice.updateMany({
        where: { roomId, seatId },
        data: { ...SETTLED, stuckReason: null, stuckDetail: null },
      });
      await closeQuestions(voices.edit, { seatId });
    }
    if (closedAt) return;
    // A new offer overtakes a bargainer's question about the one before.
    const { documentVersion } = draft.room;
    if (documentVersion > draft.base.documentVersion)
      await closeQuestions(voices.edit, { asks: "agent", version: { lt: documentVersion } });
    await followPause(voices);
    await wakeListeners(voices);
    await openTalks(voices);
    await keepApprovalQuestions(voices);
  },
};
