import { applyComments } from "../../comments/apply-comments";
import { refuseUnlessCurrent } from "../../documents/changes";
import type { Signer, ValuesCheck } from "../../documents/signer";
import { requireCurrent, withdrawApproval } from "../../documents/withdrawals";
import { writeVersion } from "../../documents/write-version";
import { Refusal } from "../../platform/refusal";
import type { Keyring } from "../../platform/secrets/keyring";
import type { Edit } from "../../room/changes/change-room";
import { seatWithId } from "../../room/room-state";
import type { NewCornerLine } from "../corner";
import { limitQuestion } from "../mandate-guard";
import { currentValuesIn, findMandate, isPastLimit } from "../mandates";
import { afterMalformed, type Outcome } from "../outcomes";
import { GIVE_UP, playMove } from "../play-move";
import type { Act, Answer } from "./acts";

class PastLimit extends Refusal {
  constructor(readonly question: NewCornerLine) {
    super("past_limit", question.text);
  }
}

async function mandateCheckOf(keyring: Keyring, { tx, draft }: Edit, seatId: string): Promise<ValuesCheck> {
  const mandate = await findMandate(keyring, tx, seatId);
  return (values, version) => {
    if (!isPastLimit(draft.room, mandate, values)) return;
    const question = limitQuestion(draft.room, { values, version });
    throw new PastLimit({ ...question, options: [...question.options, GIVE_UP] });
  };
}

async function changeDocument(edit: Edit, signer: Signer, act: Act, check: ValuesCheck): Promise<void> {
  if (act.tool === "write_document") {
    await refuseUnlessCurrent(edit.tx, edit.draft.room, act.base_version);
    await writeVersion(edit, signer, act, { check });
  }
  if (act.tool === "comment_on_document")
    await applyComments(edit, signer, { ...act, baseVersion: act.version }, { check });
  if (act.tool === "approve_document" && act.approve === false) await withdrawApproval(edit, signer, act.version);
}

/** An approval must name the version that stands once the answer's own changes are made. */
async function checkApproval(edit: Edit, version: number, check: ValuesCheck): Promise<void> {
  await requireCurrent(edit);
  await refuseUnlessCurrent(edit.tx, edit.draft.room, version);
  const values = await currentValuesIn(edit);
  if (values) check(values, version);
}

/** Carries out a whole answer, or throws a refusal. Posting, approving and counting the turn are as for any voice. */
export function playAnswer(keyring: Keyring, { text, acts }: Answer): Outcome {
  return async (voices, voice) => {
    const { edit } = voices;
    const check = await mandateCheckOf(keyring, edit, voice.seatId);
    const signer: Signer = { seat: seatWithId(edit.draft.room, voice.seatId), credential: "hosted_voice" };
    for (const act of acts) await changeDocument(edit, signer, act, check);
    const decision = acts.findLast((act) => act.tool === "approve_document");
    const approves = decision !== undefined && decision.approve !== false;
    if (approves) await checkApproval(edit, decision.version, check);

    const question = acts.find((act) => act.tool === "ask_person");
    const kind = approves ? "done" : text ? "say" : "pass";
    await playMove(keyring, voices, voice, { kind, text, document: "", options: [] }, { passesTurn: !question });
    if (question && !edit.draft.room.closedAt)
      await voices.ask(voice, {
        role: "agent",
        text: question.content,
        options: question.options ?? [],
        asks: "agent",
      });
  };
}

/** Nothing of a refused answer is kept. The agent is told why, unless it passed a limit: then its person is asked. */
export function afterRefusal(refusal: Refusal): Outcome {
  if (!(refusal instanceof PastLimit)) return afterMalformed(refusal.message);
  return async (voices, voice) => {
    await voices.update(voices.teamOf(voice), { turns: voice.turns + 1 });
    await voices.ask(voice, refusal.question);
  };
}
