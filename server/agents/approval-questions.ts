import { RECOMMENDED } from "../documents/approvals";
import { awaitedIn } from "../documents/parties";
import type { CornerLine } from "../platform/database/generated/client";
import type { Edit } from "../room/change-room";
import type { DraftEvent } from "../room/room-draft";
import { closeQuestions, openQuestionsIn, refuseIfCornerFull, writeInCorner } from "./corner";
import { Voices } from "./voices";
export const APPROVE = "approve";

const RECOMMENDS = "Your agent recommends this version.";
const VALUES_FIT = "Your agent can accept these values. It does not judge the words around them, so read those.";

export function askForApproval(edit: Edit, seatId: string, lead: string): Promise<unknown> {
  const version = edit.draft.room.documentVersion;
  const text = `${lead} Do you approve version ${version} of the document? If not, say what should change.`;
  return writeInCorner(edit, seatId, { role: "system", text, asks: "approval", options: [APPROVE], version });
}

/** A person is asked to approve when their voice recommends it. A team's are asked once all of it is done, in turn. */
export async function keepApprovalQuestions(voices: Voices): Promise<void> {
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
      await askForApproval(edit, seatId, RECOMMENDS);
    }
  }
  for (const voice of voices.all.filter(({ seatId }) => awaited.includes(seatId))) {
    const team = voices.teamOf(voice);
    if (!team.every((each) => voices.isDone(each)) || voices.isStuck(voice)) continue;
    if ((await openOf(team.map(({ seatId }) => seatId))).length > 0) continue;
    await askForApproval(
      edit,
      voice.seatId,
      voice.sealedMandate ? VALUES_FIT : team.length > 1 ? "The agents are done." : RECOMMENDS,
    );
  }
}
