import { dropApproval, overruleVoice } from "../documents/withdrawals";
import type { CornerLine } from "../platform/database/generated/client";
import { Refusal } from "../platform/refusal";
import type { Edit } from "../room/changes/change-room";
import type { Participant } from "../room/room-state";
import { closeQuestions, openQuestionsIn, refuseIfCornerFull, writeInCorner } from "./corner";
import { ALLOW_ONCE, GIVE_UP, GO_ON } from "./play-move";
import { Voices } from "./voices";

const READS_NO_WORDS =
  "This agent follows its mandate, and reads no instructions. Change the mandate, or take the seat back. Until you say otherwise, it approves nothing by itself.";

/** A hosted voice that is told something is no longer done, and what its seat approved may be about to change. */
async function instruct(voices: Voices, seat: Participant, text: string, isAnOption = false): Promise<CornerLine> {
  const { edit } = voices;
  await refuseIfCornerFull(edit.tx, seat.id, "person");
  const voice = voices.at(seat.id);
  if (voice) await voices.update([voice], { recommends: null });
  if (voice || seat.kind === "side") await dropApproval(edit, seat);
  const line = await writeInCorner(edit, seat.id, { role: "person", text });
  if (voice?.encryptedMandate && !isAnOption) {
    // The words may have been "stop".
    await overruleVoice(edit, seat);
    await writeInCorner(edit, seat.id, { role: "system", text: READS_NO_WORDS });
  }
  return line;
}

/** People type an option with a capital or a full stop. */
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

/** Answers a question with one of its options, or in the person's own words. No words approve: they ask for a change. */
export async function answerQuestion(edit: Edit, seat: Participant, open: CornerLine, choice: string): Promise<void> {
  const { asks } = open;
  const voices = await Voices.of(edit);
  await closeQuestions(edit, { seatId: seat.id, seq: open.seq });
  await instruct(voices, seat, choice, asks !== "approval" && open.options.some((option) => isOption(choice, option)));
  const voice = voices.at(seat.id);
  if (!voice) return;
  // A model's own question may offer any answer, so only the server's and the bargainer's end the talks.
  const isBargainer = voice.encryptedMandate !== null;
  if ((asks?.startsWith("held") || isBargainer) && isOption(choice, GIVE_UP)) return voices.giveUp(voice);
  if (isBargainer && asks === "agent") {
    // Going on means conceding, so nothing but those words may be taken for it.
    const { role, text, options, version: about } = open;
    if (!isOption(choice, GO_ON)) return voices.ask(voice, { role, text, options, asks, version: about });
    await voices.update([voice], { goOns: [...voice.goOns, edit.draft.room.documentVersion] });
  }
  await (voices.isStuck(voice) ? voices.resume(voice) : voices.giveTurn(voice));
  if (asks === "held_secret" && isOption(choice, ALLOW_ONCE)) await voices.update([voice], { mayDisclose: true });
}

/** A person's words that answer no question. A hosted voice hears them at its next turn, or at once if none is coming. */
export async function tellVoice(edit: Edit, seat: Participant, text: string): Promise<CornerLine> {
  const voices = await Voices.of(edit);
  const line = await instruct(voices, seat, text);
  const voice = voices.at(seat.id);
  if (!voice) {
    // An outside agent takes any word as the answer.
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

/** Goes on after a stop, or makes a call at once in place of one that hangs or is waited out. */
export async function tryNow(edit: Edit, seat: Participant): Promise<void> {
  const voices = await Voices.of(edit);
  const voice = voices.at(seat.id);
  if (!voice) return;
  if (voices.isStuck(voice)) return voices.resume(voices.teamOf(voice).find(({ stuckReason }) => stuckReason) ?? voice);
  for (const due of voices.teamOf(voice).filter(({ dueAt }) => dueAt)) {
    // Its provider may bill a call that is dropped, so that costs a turn.
    if (due.claimId) await voices.update(voices.teamOf(voice), { turnLimit: due.turnLimit - 1 });
    await (due.turns < due.turnLimit ? voices.retry(due) : voices.giveTurn(due));
  }
}
