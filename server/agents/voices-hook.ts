import { awaitedIn } from "../documents/approvals";
import type { Line } from "../room/line";
import type { CommitHook } from "../room/services";
import { closeQuestions, openQuestionsIn, writeInCorner } from "./corner";
import { isHosted, SETTLED, Voices, type Voice } from "./voices";

export const APPROVE = "approve";

/** Whether a line gives a seat's voice something to answer. */
function isNewsFor({ seatId }: Voice, { role, event, participantId }: Line): boolean {
  return participantId !== seatId && (role !== "system" || event === "written");
}

/** A hosted voice waits as any agent does: another's words make it due. Two that are done let each other be. */
async function wakeListeners(voices: Voices): Promise<void> {
  const { tx, draft } = voices.edit;
  const lines = draft.lines.map(({ line }) => line);
  for (const voice of voices.all) {
    const speakers = lines
      .filter((line) => isNewsFor(voice, line))
      .map(({ participantId }) => voices.at(participantId));
    if (speakers.length === 0 || voice.dueAt || voices.isStuck(voice)) continue;
    if ([voice, ...speakers].every((each) => voices.isDone(each))) continue;
    const questions = await openQuestionsIn(tx, draft.room.id);
    if (!questions.some(({ seatId, asks }) => seatId === voice.seatId && asks !== "approval"))
      await voices.giveTurn(voice);
  }
}

/** Once a team is done, its people are asked to approve, one after the other. */
async function askForApprovals(voices: Voices): Promise<void> {
  const { edit } = voices;
  const { id: roomId, documentVersion: version } = edit.draft.room;
  if (version === 0) return;
  const awaited = (await awaitedIn(edit.tx, edit.draft.room)).map(({ id }) => id);
  await closeQuestions(edit, { asks: "approval", OR: [{ version: { not: version } }, { seatId: { notIn: awaited } }] });
  for (const voice of voices.all.filter(({ seatId }) => awaited.includes(seatId))) {
    const team = voices.teamOf(voice);
    if (!team.every((each) => voices.isDone(each)) || voices.isStuck(voice)) continue;
    const questions = await openQuestionsIn(edit.tx, roomId);
    if (questions.some(({ seatId }) => team.some((each) => each.seatId === seatId))) continue;
    const text = `The agents are done. Do you approve version ${version} of the document? If not, say what should change.`;
    await writeInCorner(edit, voice.seatId, { role: "system", text, asks: "approval", options: [APPROVE], version });
  }
}

/** Makes due the voices that have something to answer, and keeps their people's questions up to date. */
export const voicesHook: CommitHook = {
  concerns: ({ room }) => room.participants.some(isHosted),
  async run(tx, draft) {
    const voices = await Voices.of({ tx, draft });
    if (draft.room.closedAt) {
      await voices.update(voices.all, { ...SETTLED, stuckReason: null, stuckDetail: null });
      await closeQuestions(voices.edit, {});
      return;
    }
    await wakeListeners(voices);
    await askForApprovals(voices);
  },
};
