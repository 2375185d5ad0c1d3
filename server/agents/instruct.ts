import { approveVersion } from "../documents/approvals";
import type { CornerLine } from "../platform/database/generated/client";
import { Refusal } from "../platform/refusal";
import type { Edit } from "../room/change-room";
import type { Participant } from "../room/room-state";
import { closeQuestions, openQuestionsIn, writeInCorner } from "./corner";
import { AGENT_LIMITS } from "./limits";
import { ALLOW_ONCE, GIVE_UP } from "./play-move";
import { Voices } from "./voices";
import { APPROVE } from "./voices-hook";

/** A person tells their voice something, after which it is no longer done. */
async function instruct(voices: Voices, seatId: string, text: string): Promise<CornerLine> {
  const { edit } = voices;
  if ((await edit.tx.cornerLine.count({ where: { seatId, role: "person" } })) >= AGENT_LIMITS.cornerMessages) {
    throw new Refusal("room_quota", `A side may write ${AGENT_LIMITS.cornerMessages} messages and answers in a room.`);
  }
  const voice = voices.at(seatId);
  if (voice) await voices.update([voice], { recommends: null });
  return writeInCorner(edit, seatId, { role: "person", text });
}

/** People type an option with a capital or a full stop. */
const isOption = (choice: string, option: string): boolean =>
  choice.trim().replace(/[.!]$/, "").toLowerCase() === option;

/** Answers a seat's open question with one of its options, or in the person's own words. */
export async function answerQuestion(
  edit: Edit,
  seat: Participant,
  choice: string,
  version?: number | null,
): Promise<void> {
  const { room } = edit.draft;
  const asks = (await openQuestionsIn(edit.tx, room.id)).find(({ seatId }) => seatId === seat.id)?.asks;
  if (!asks) throw new Refusal("no_pending_decision", "This side is not being asked anything.");
  if (asks === "approval" && isOption(choice, APPROVE))
    return approveVersion(edit, seat, version ?? room.documentVersion);

  const voices = await Voices.of(edit);
  await closeQuestions(edit, { seatId: seat.id });
  await instruct(voices, seat.id, choice);
  const voice = voices.at(seat.id);
  if (!voice) return;
  if (asks.startsWith("held") && isOption(choice, GIVE_UP)) return voices.giveUp(voice);
  await voices.giveTurn(voice);
  if (asks === "held_secret" && isOption(choice, ALLOW_ONCE)) await voices.update([voice], { mayDisclose: true });
}

/** A person's words that answer no question. They resume a voice that is stuck. */
export async function tellVoice(edit: Edit, seat: Participant, text: string): Promise<CornerLine> {
  const voices = await Voices.of(edit);
  const line = await instruct(voices, seat.id, text);
  const voice = voices.at(seat.id);
  if (voice && voices.isStuck(voice)) await voices.resume(voice);
  return line;
}
