import { APPROVE } from "../../agents/approval-questions";
import { closeQuestions, writeInCorner } from "../../agents/corner";
import { currentValuesIn, findMandate, isPastLimit } from "../../agents/mandates";
import { awaitedIn } from "../../documents/parties";
import type { Keyring } from "../../platform/secrets/keyring";
import type { Edit } from "../../room/changes/change-room";
import { seatWithId } from "../../room/room-state";
import { speaksInPerson, type AppRoom } from "./hosted-room";

/** Records when a person starts or stops speaking for a side. The apps API shows who spoke, and the log does not. */
export async function recordWhoSpeaks({ tx, draft }: Edit, { sides }: AppRoom): Promise<void> {
  for (const side of sides) {
    if (speaksInPerson(side, draft.now) === (seatWithId(draft.room, side.id).voice === "person")) continue;
    await tx.side.updateMany({ where: { id: side.id }, data: { inPersonAt: { push: draft.now } } });
  }
}

/**
 * Asks a side that speaks in person to approve once the other side has, since it has no agent to recommend a version.
 * The question is closed when that approval is withdrawn, or when the person posts in the room.
 */
export async function askPeople(keyring: Keyring, edit: Edit): Promise<void> {
  const { tx, draft } = edit;
  const { participants, documentVersion: version, closedAt } = draft.room;
  const approvalsChanged = draft.events.some(({ type }) => type === "document.approved");
  const people = participants.filter(({ voice }) => voice === "person" && !closedAt);
  const awaited = approvalsChanged && people.length > 0 ? await awaitedIn(tx, draft.room) : [];
  for (const { id: seatId } of people) {
    const spoke = draft.lines.some(({ line }) => line.participantId === seatId && line.role !== "system");
    if (spoke || approvalsChanged) await closeQuestions(edit, { seatId, asks: "approval" });
    if (awaited.length !== 1 || awaited[0]?.id !== seatId) continue;
    const reason = `The other side has approved version ${version} of the document.`;
    const isPast = isPastLimit(draft.room, await findMandate(keyring, tx, seatId), await currentValuesIn(edit));
    const text = `${reason} ${isPast ? "It is past your limits. Do you approve it all the same?" : "Do you?"} If not, say in the talks what should change.`;
    await writeInCorner(edit, seatId, { role: "system", text, reason, asks: "approval", options: [APPROVE], version });
  }
}
