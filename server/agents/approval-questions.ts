import { awaitedBy } from "../documents/parties";
import { currentFacts, type VersionFacts } from "../documents/versions";
import { RECOMMENDED } from "../documents/withdrawals";
import type { CornerLine } from "../platform/database/generated/client";
import type { Edit } from "../room/changes/change-room";
import { seatWithId } from "../room/room-state";
import { closeQuestions, hasCornerLines, openQuestionsIn, refuseIfCornerFull, writeInCorner } from "./corner";
import type { VoiceState, Voices } from "./voices";

export const APPROVE = "approve";

const RECOMMENDS = "Your agent recommends this version.";
const REISSUED = "A token that the room's owner reissued recommends this version. That may not be your agent.";
const VALUES_FIT = "Your agent can accept these values. It does not judge the words around them, so read those.";
const FILES_UNREAD = "It cannot read the files.";

/** `reason` must say no more than the agent actually said or checked. */
export function askForApproval(edit: Edit, seatId: string, reason: string): Promise<unknown> {
  const version = edit.draft.room.documentVersion;
  const text = `${reason} Do you approve version ${version} of the document? If not, say what should change.`;
  return writeInCorner(edit, seatId, { role: "system", text, reason, asks: "approval", options: [APPROVE], version });
}

function hostedReason({ bargains }: VoiceState, teamSize: number, { files }: VersionFacts): string {
  if (teamSize > 1 && !bargains) return "The agents are done.";
  const reason = bargains ? VALUES_FIT : RECOMMENDS;
  return files ? `${reason} ${FILES_UNREAD}` : reason;
}

/**
 * Closes outdated requests for approval, and asks a person to approve when their voice recommends a version. In an
 * app's room, people are asked one at a time, once all the hosted voices are done.
 */
export async function updateApprovalQuestions(voices: Voices): Promise<void> {
  const { edit } = voices;
  const { room, events } = edit.draft;
  const recommendations = events.filter(({ type }) => type === RECOMMENDED);
  const mayOutdate = hasCornerLines(room) && events.some(({ type }) => type.startsWith("document."));
  if (!mayOutdate && recommendations.length === 0 && !voices.all.some((voice) => voices.isDone(voice))) return;
  const current = await currentFacts(edit.tx, room);
  if (!current) return;
  const { version } = current;
  const awaited = awaitedBy(room, current).map(({ id }) => id);
  await closeQuestions(edit, { asks: "approval", OR: [{ version: { not: version } }, { seatId: { notIn: awaited } }] });
  const openOf = async (seatIds: string[]): Promise<CornerLine[]> =>
    (await openQuestionsIn(edit.tx, room.id)).filter(({ seatId }) => seatIds.includes(seatId));

  for (const { data } of recommendations) {
    const seatId = data.seatId as string;
    if (!data.recommends) await closeQuestions(edit, { seatId, asks: "approval" });
    else if (awaited.includes(seatId) && !(await openOf([seatId])).some(({ asks }) => asks === "approval")) {
      await refuseIfCornerFull(edit.tx, seatId, "system");
      await askForApproval(edit, seatId, seatWithId(room, seatId).tokenIsReissued ? REISSUED : RECOMMENDS);
    }
  }
  for (const voice of voices.all.filter(({ seatId }) => awaited.includes(seatId))) {
    const team = voices.teamOf(voice);
    if (!team.every((each) => voices.isDone(each)) || voices.isStuck(voice)) continue;
    if ((await openOf(team.map(({ seatId }) => seatId))).length > 0) continue;
    await askForApproval(edit, voice.seatId, hostedReason(voice, team.length, current));
  }
}
