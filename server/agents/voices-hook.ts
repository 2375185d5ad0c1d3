import { plainAccess } from "../room/access/access";
import type { Edit } from "../room/changes/change-room";
import { RoomDraft } from "../room/changes/room-draft";
import type { Line } from "../room/log/line";
import type { DataOf } from "../room/log/line-events";
import { offersMadeIn } from "../room/offers";
import { tallyOf } from "../room/participants/tally";
import { castVote } from "../room/participants/vote-to-close";
import { presentIn, seatWithId, type Participant } from "../room/room-state";
import type { CommitHook } from "../room/services";
import { updateApprovalQuestions } from "./approval-questions";
import { closeQuestions, openQuestionsIn } from "./corner";
import { isHosted, IDLE, Voices, type VoiceState } from "./voices";

const OPENING_DELAY_MS = 3000;

type LineSummary = Pick<Line, "role" | "event" | "participantId" | "to"> & { data?: unknown };

/** Whether a line gives a seat's voice something to answer. A message addressed only to others does not. */
export function isNewsFor({ id, name }: Participant, { role, event, participantId, to }: LineSummary): boolean {
  if (participantId === id) return false;
  if (role === "participant") return to.length === 0 || to.includes(name);
  return role === "owner" || event === "written";
}

/** Whether another party has commented, replied or rejected a suggestion. A bargainer does not judge words. */
function isCommentFor({ seatId, bargains }: VoiceState, { event, participantId, data }: LineSummary): boolean {
  if (bargains || participantId === seatId) return false;
  if (event === "comment_closed") return (data as DataOf<"comment_closed">).status === "rejected";
  return event === "commented" || event === "comment_replied";
}

/** Whether any of these lines needs a move. Two voices that are both done do not answer each other. */
export function callsForMove(voices: Voices, voice: VoiceState, lines: readonly LineSummary[]): boolean {
  const isDone = voices.isDone(voice);
  const seat = seatWithId(voices.edit.draft.room, voice.seatId);
  return lines.some((line) => {
    if (isNewsFor(seat, line) || isCommentFor(voice, line))
      return !(isDone && voices.isDone(voices.at(line.participantId)));
    // Another party's approval needs a move too, except in an app's room, where the voices simply take turns.
    return (
      line.event === "approved" && line.participantId !== voice.seatId && !isDone && voices.teamOf(voice).length === 1
    );
  });
}

/** Gives a turn to each voice that this commit gives something to answer, unless it is waiting for its person. */
async function giveTurnsToAnswer(voices: Voices): Promise<void> {
  const { tx, draft } = voices.edit;
  const lines = draft.lines.map(({ line }) => line);
  for (const voice of voices.all) {
    const isOnlyOpening = voice.dueAt && voice.bargains && voice.turns === 0 && !voice.leaseId;
    if ((voice.dueAt && !isOnlyOpening) || voices.isStuck(voice) || !callsForMove(voices, voice, lines)) continue;
    const questions = await openQuestionsIn(tx, draft.room.id);
    if (!questions.some(({ seatId, asks }) => seatId === voice.seatId && asks !== "approval"))
      await voices.giveTurn(voice);
  }
}

/**
 * Picks who speaks first: a bargainer if there is one, or else the first voice if every seat is hosted. If some seats
 * are not hosted, the bargainer waits a moment so that they can speak first.
 */
async function openTalks(voices: Voices): Promise<void> {
  const { room } = voices.edit.draft;
  const isUntouched = voices.all.every((voice) => voice.turns === 0 && !voice.dueAt && !voice.stuckReason);
  const present = presentIn(room);
  if (!isUntouched || present.length < 2 || offersMadeIn(room) > 0) return;
  const [first, bargainer] = [voices.all[0], voices.all.find(({ bargains }) => bargains)];
  const opener = bargainer ?? (present.every(isHosted) ? first : undefined);
  // If the opening move was held back, the voice has used no turn but is waiting for its person.
  if (!opener || (await openQuestionsIn(voices.edit.tx, room.id)).some(({ seatId }) => voices.at(seatId))) return;
  await (present.every(isHosted) ? voices.giveTurn(opener) : voices.retry(opener, {}, OPENING_DELAY_MS));
}

/** Once the newest version is agreed and someone has voted to close the room, the hosted voices vote to close too. */
function joinVoteToClose(draft: RoomDraft): void {
  const { room, lines } = draft;
  if (room.agreedVersion !== room.documentVersion || room.pausedAt || tallyOf(room).votes === 0) return;
  if (!lines.some(({ line }) => line.event === "voted" || line.event === "agreed")) return;
  for (const participant of room.participants.filter((seat) => isHosted(seat) && !seat.voted)) {
    castVote(draft, { ...plainAccess(draft.room), participant }, {});
  }
}

/** Stops guests' hosted voices when the room's links are revoked, because those guests could no longer stop them. */
async function stopGuestVoices({ tx, draft }: Edit): Promise<void> {
  const { base, room } = draft;
  if (base.linksRevokedAt ?? !room.linksRevokedAt) return;
  for (const seat of room.participants.filter(
    (each) => isHosted(each) && each.organizationId !== room.organizationId,
  )) {
    draft.updateParticipant(seat, { voice: "person" });
    await tx.hostedVoice.updateMany({ where: { seatId: seat.id }, data: IDLE });
  }
}

/** Pausing the room aborts the running calls. Their turns stay due, and are taken when the pause ends. */
async function followPause(voices: Voices): Promise<void> {
  const { base, room } = voices.edit.draft;
  if (Boolean(base.pausedAt) === Boolean(room.pausedAt)) return;
  for (const voice of voices.all) if (voice.dueAt) await voices.retry(voice);
}

/** Gives turns to the voices that have something to answer, and keeps the questions to their people up to date. */
export const voicesHook: CommitHook = {
  concerns: (draft) => draft.changesMoreThanTheLog || draft.room.participants.some(isHosted),
  async run(tx, draft) {
    await stopGuestVoices({ tx, draft });
    joinVoteToClose(draft);
    const voices = await Voices.of({ tx, draft });
    const { id: roomId, closedAt, participants } = draft.room;
    const ended = participants.filter(({ id, leftAt }) => closedAt ?? (leftAt && draft.participantChanges.has(id)));
    if (ended.length > 0) {
      const seatId = closedAt ? undefined : { in: ended.map(({ id }) => id) };
      await tx.hostedVoice.updateMany({
        where: { roomId, seatId },
        data: { ...IDLE, stuckReason: null, stuckDetail: null },
      });
      await closeQuestions(voices.edit, { seatId });
    }
    if (closedAt) return;
    // A new version makes a bargainer's question about the previous one obsolete.
    const { documentVersion } = draft.room;
    if (documentVersion > draft.base.documentVersion)
      await closeQuestions(voices.edit, { asks: "agent", version: { lt: documentVersion } });
    // Once a version is agreed, it no longer matters what an agent tried before that.
    if (draft.room.agreedVersion !== draft.base.agreedVersion)
      await closeQuestions(voices.edit, { asks: "held_limit" });
    await followPause(voices);
    await giveTurnsToAnswer(voices);
    await openTalks(voices);
    await updateApprovalQuestions(voices);
  },
};
