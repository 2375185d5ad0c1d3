import { withdrawOpenApproval, requirePersonsApproval } from "../documents/withdrawals";
import type { CornerLine } from "../platform/database/generated/client";
import { Refusal } from "../platform/refusal";
import type { Edit } from "../room/changes/change-room";
import type { Participant } from "../room/room-state";
import { closeQuestions, openQuestionsIn, refuseIfCornerFull, writeInCorner } from "./corner";
import { forgetRefusals } from "./mandates";
import { ALLOW_ONCE, GIVE_UP, GO_ON } from "./play-move";
import { Voices } from "./voices";

const IGNORES_INSTRUCTIONS =
  "This agent follows its mandate, and reads no instructions. Change the mandate, or take the seat back. Until you say otherwise, it approves nothing by itself.";

/** Stores a person's instruction. The voice may now want other terms, so it is no longer done and its approval goes. */
async function instruct(voices: Voices, seat: Participant, text: string, isAnOption = false): Promise<CornerLine> {
  const { edit } = voices;
  await refuseIfCornerFull(edit.tx, seat.id, "person");
  const voice = voices.at(seat.id);
  if (voice) await voices.update([voice], { recommends: null });
  if (voice || seat.kind === "side") await withdrawOpenApproval(edit, seat);
  await forgetRefusals(edit, seat.id);
  const line = await writeInCorner(edit, seat.id, { role: "person", text });
  if (voice?.bargains && !isAnOption) {
    // The bargainer cannot read the instruction, which may say "stop", so it must no longer approve by itself.
    await requirePersonsApproval(edit, seat);
    await writeInCorner(edit, seat.id, { role: "system", text: IGNORES_INSTRUCTIONS });
  }
  return line;
}

/** Ignores letter case and a closing full stop or exclamation mark, which people add when they type an option. */
export const isOption = (choice: string, option: string): boolean =>
  choice.trim().replace(/[.!]$/, "").toLowerCase() === option;

/** The open question with this `seq` or, with none given, the one that has waited longest. */
export async function questionFor(edit: Edit, seat: Participant, seq?: number | null): Promise<CornerLine> {
  const open = (await openQuestionsIn(edit.tx, edit.draft.room.id)).filter(({ seatId }) => seatId === seat.id);
  if (open.length === 0) throw new Refusal("no_pending_decision", "This side is not being asked anything.");
  const meant = open.find((each) => each.seq === (seq ?? each.seq));
  if (!meant) throw new Refusal("stale_question", "Another question has replaced that one.");
  return meant;
}

/** Answers a question with an option or with free text. An answer never approves: here, it asks for a change. */
export async function answerQuestion(edit: Edit, seat: Participant, open: CornerLine, choice: string): Promise<void> {
  const { asks } = open;
  const voices = await Voices.of(edit);
  await closeQuestions(edit, { seatId: seat.id, seq: open.seq });
  await instruct(voices, seat, choice, asks !== "approval" && open.options.some((option) => isOption(choice, option)));
  const voice = voices.at(seat.id);
  if (!voice) return;
  // A model may offer "give up" with any meaning, so it counts only for the server's and the bargainer's questions.
  if ((asks?.startsWith("held") || voice.bargains) && isOption(choice, GIVE_UP)) return voices.giveUp(voice);
  if (voice.bargains && asks === "agent") {
    // Going on makes the bargainer concede, so any other answer gets the same question again.
    const { role, text, options, version: about } = open;
    if (!isOption(choice, GO_ON)) return voices.ask(voice, { role, text, options, asks, version: about });
    await voices.update([voice], { goOns: [...voice.goOns, edit.draft.room.documentVersion] });
  }
  await (voices.isStuck(voice) ? voices.resume(voice) : voices.giveTurn(voice));
  if (asks === "held_secret" && isOption(choice, ALLOW_ONCE)) await voices.update([voice], { mayDisclose: true });
}

/** Passes on a person's unprompted message. A hosted voice reads it on its next turn, or now if none is due. */
export async function tellVoice(edit: Edit, seat: Participant, text: string): Promise<CornerLine> {
  const voices = await Voices.of(edit);
  const line = await instruct(voices, seat, text);
  const voice = voices.at(seat.id);
  if (!voice) {
    // For an outside agent, any message from its person answers its open question.
    await closeQuestions(edit, { seatId: seat.id, asks: "agent" });
    return line;
  }
  const seatIds = voices.teamOf(voice).map(({ seatId }) => seatId);
  await closeQuestions(edit, { seatId: { in: seatIds }, asks: "approval" });
  const isAsked = (await openQuestionsIn(edit.tx, voice.roomId)).some(({ seatId }) => seatIds.includes(seatId));
  if (voices.isStuck(voice)) await voices.resume(voice);
  else if (!isAsked && !voices.teamOf(voice).some(({ dueAt }) => dueAt)) await voices.giveTurn(voice);
  return line;
}

/** Resumes a stuck voice, or calls the model now instead of waiting for a hanging call or a delayed retry. */
export async function resumeOrRetry(edit: Edit, seat: Participant): Promise<void> {
  const voices = await Voices.of(edit);
  const voice = voices.at(seat.id);
  if (!voice) return;
  if (voices.isStuck(voice)) return voices.resume(voices.teamOf(voice).find(({ stuckReason }) => stuckReason) ?? voice);
  for (const due of voices.teamOf(voice).filter(({ dueAt }) => dueAt)) {
    // The provider may bill a call that we abort, so aborting one costs a turn.
    if (due.leaseId) await voices.update(voices.teamOf(voice), { turnLimit: due.turnLimit - 1 });
    await (due.turns < due.turnLimit ? voices.retry(due) : voices.giveTurn(due));
  }
}
