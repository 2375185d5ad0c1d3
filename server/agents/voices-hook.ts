import { RECOMMENDED } from "../documents/approvals";
import { awaitedIn } from "../documents/parties";
import type { CornerLine } from "../platform/database/generated/client";
import type { Edit } from "../room/change-room";
import type { Line } from "../room/line";
import type { DraftEvent } from "../room/room-draft";
import { presentIn } from "../room/room-state";
import type { CommitHook } from "../room/services";
import { closeQuestions, openQuestionsIn, refuseIfCornerFull, writeInCorner } from "./corner";
import { isHosted, SETTLED, Voices, type Voice } from "./voices";

export const APPROVE = "approve";

/** Whether a line gives a seat's voice something to answer. */
export function isNewsFor(
  seatId: string,
  { role, event, participantId }: Pick<Line, "role" | "event" | "participantId">,
): boolean {
  return participantId !== seatId && (role !== "system" || event === "written");
}

/** Whether what is new in this change calls for a move. Two that are done let each other be. */
function hasNews(voices: Voices, voice: Voice): boolean {
  const isDone = voices.isDone(voice);
  return voices.edit.draft.lines.some(({ line }) => {
    if (isNewsFor(voice.seatId, line)) return !(isDone && voices.isDone(voices.at(line.participantId)));
    // A team takes its turns whatever its people approve meanwhile.
    return (
      line.event === "approved" && line.participantId !== voice.seatId && !isDone && voices.teamOf(voice).length === 1
    );
  });
}

/** A hosted voice waits as any agent does: another's words make it due, unless it is waiting for its person. */
async function wakeListeners(voices: Voices): Promise<void> {
  const { tx, draft } = voices.edit;
  for (const voice of voices.all) {
    if (voice.dueAt || voices.isStuck(voice) || !hasNews(voices, voice)) continue;
    const questions = await openQuestionsIn(tx, draft.room.id);
    if (!questions.some(({ seatId, asks }) => seatId === voice.seatId && asks !== "approval"))
      await voices.giveTurn(voice);
  }
}

/** Where only hosted voices sit, one of them has to speak first. */
async function openTalks(voices: Voices): Promise<void> {
  const { room } = voices.edit.draft;
  const [first, second] = voices.all;
  const isUntouched = voices.all.every((voice) => voice.turns === 0 && !voice.dueAt && !voice.stuckReason);
  if (first && second && isUntouched && presentIn(room).every(isHosted)) await voices.giveTurn(first);
}

/** A pause stops the calls in flight. Their turns stay due, and are taken when it ends. */
async function followPause(voices: Voices): Promise<void> {
  const { base, room } = voices.edit.draft;
  if (Boolean(base.pausedAt) === Boolean(room.pausedAt)) return;
  for (const voice of voices.all) if (voice.dueAt) await voices.retry(voice);
}

function askForApproval(edit: Edit, seatId: string, lead: string): Promise<unknown> {
  const version = edit.draft.room.documentVersion;
  const text = `${lead} Do you approve version ${version} of the document? If not, say what should change.`;
  return writeInCorner(edit, seatId, { role: "system", text, asks: "approval", options: [APPROVE], version });
}

/** A person is asked to approve when their voice recommends it. A team's are asked once all of it is done, in turn. */
async function keepApprovalQuestions(voices: Voices): Promise<void> {
  const { edit } = voices;
  const { id: roomId, documentVersion: version } = edit.draft.room;
  const recommendations = edit.draft.events.filter(({ type }) => type === RECOMMENDED);
  const isAbout = ({ type }: DraftEvent): boolean => type.startsWith("document.");
  if (!edit.draft.events.some(isAbout) && !voices.all.some((voice) => voices.isDone(voice))) return;
  const awaited = (await awaitedIn(edit.tx, edit.draft.room)).map(({ id }) => id);
  await closeQuestions(edit, { asks: "approval", OR: [{ version: { not: version } }, { seatId: { notIn: awaited } }] });
  const openOf = async (seatIds: string[]): Promise<CornerLine[]> =>
    (await openQuestionsIn(edit.tx, roomId)).filter(({ seatId }) => seatIds.includes(seatId));

  for (const { data } of recommendations) {
    const seatId = data.seatId as string;
    if (!data.recommends) await closeQuestions(edit, { seatId, asks: "approval" });
    else if ((await openOf([seatId]))[0]?.asks !== "approval") {
      await refuseIfCornerFull(edit.tx, seatId, "system");
      await askForApproval(edit, seatId, "Your agent recommends this version.");
    }
  }
  for (const voice of voices.all.filter(({ seatId }) => awaited.includes(seatId))) {
    const team = voices.teamOf(voice);
    if (!team.every((each) => voices.isDone(each)) || voices.isStuck(voice)) continue;
    if ((await openOf(team.map(({ seatId }) => seatId))).length > 0) continue;
    await askForApproval(
      edit,
      voice.seatId,
      team.length > 1 ? "The agents are done." : "Your agent recommends this version.",
    );
  }
}

/** Makes due the voices that have something to answer, and keeps their people's questions up to date. */
export const voicesHook: CommitHook = {
  concerns: (draft) => draft.changesMoreThanTheLog || draft.room.participants.some(isHosted),
  async run(tx, draft) {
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
    await followPause(voices);
    await wakeListeners(voices);
    await openTalks(voices);
    await keepApprovalQuestions(voices);
  },
};
