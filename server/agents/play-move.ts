import { applyComments } from "../comments/apply-comments";
import { unansweredBy } from "../comments/open-points";
import { approveVersion } from "../documents/approvals";
import { awaitedIn } from "../documents/parties";
import type { Signer } from "../documents/signer";
import { findVersion } from "../documents/versions";
import { writeVersion } from "../documents/write-version";
import { Keyring } from "../platform/secrets/keyring";
import { plainAccess } from "../room/access/access";
import type { Edit } from "../room/changes/change-room";
import { composeMessage, intentOf } from "../room/log/compose-message";
import { seatWithId } from "../room/room-state";
import type { CommentsToPlay } from "./comments/play-comments";
import { writeInCorner, type NewCornerLine } from "./corner";
import { limitQuestion } from "./mandate-guard";
import { currentValuesIn, findMandate, isPastLimit } from "./mandates";
import type { Move } from "./model/move";
import type { Leak } from "./privacy/privacy-check";
import { mayApproveAlone } from "./trust";
import { IDLE, Voices, type VoiceState } from "./voices";

const HOLDS_BEFORE_ASKING = 3;
const GUESSED =
  "Your agent would accept or repeat one of your secrets, which another party named. How should it go on?";
const FIGURE_IS_SECRET = "Your agent's next offer or acceptance would show one of your secrets. How should it go on?";
export const GO_ON = "go on";
const TRY_AGAIN = "try again";
export const ALLOW_ONCE = "allow it once";
export const GIVE_UP = "give up";

const HOLDS = {
  brief: {
    what: "repeated words from the brief",
    advice: "Say it in your own words, and only what the reader needs to know.",
    asks: "held_brief",
    options: [TRY_AGAIN, GIVE_UP],
  },
  secret: {
    what: "stated one of this side's secrets",
    advice: "Leave it out, or choose another figure.",
    asks: "held_secret",
    options: [TRY_AGAIN, ALLOW_ONCE, GIVE_UP],
  },
} as const;

/** Holds back a move that would leak private text. The move is not stored, and the other parties never learn of it. */
export async function holdMove(voices: Voices, voice: VoiceState, leak: Leak | "figure"): Promise<void> {
  const { what, advice, asks, options } = HOLDS[leak === "brief" ? leak : "secret"];
  // Rewording would not help here, so the voice's person decides whether to accept the figure.
  if (leak === "guess") return voices.ask(voice, { role: "system", text: GUESSED, asks, options: [...options] });
  // The bargainer would only choose the same figure again.
  if (leak === "figure")
    return voices.ask(voice, { role: "system", text: FIGURE_IS_SECRET, asks, options: [ALLOW_ONCE, GIVE_UP] });
  const holds = voice.holds + 1;
  if (holds >= HOLDS_BEFORE_ASKING) {
    const text = `Your agent's move was held back ${holds} times, last because it ${what}. How should it go on?`;
    return voices.ask(voice, { role: "system", text, asks, options: [...options] });
  }
  await writeInCorner(voices.edit, voice.seatId, { role: "system", text: `A move was held back because it ${what}.` });
  await voices.retry(voice, { holds, correction: `It was held back, unseen, because it ${what}. ${advice}` });
}

export interface PlayedMove extends Move {
  /** Whether to approve the document after this move, if the person allows that. The default is true for `done`. */
  approves?: boolean;
  toPlay?: CommentsToPlay;
}

async function write(edit: Edit, signer: Signer, { document, values }: PlayedMove): Promise<void> {
  const { room } = edit.draft;
  const current = await findVersion(edit.tx, room.id, room.documentVersion);
  // Unchanged text is not stored again, since that would clear the approvals. A repeated offer is, since it is a move.
  if (values ?? (document && document !== current?.text))
    await writeVersion(edit, signer, { text: document || undefined, values });
}

/** Returns the question for the voice's person, if the move would offer or recommend values that are past a limit. */
async function limitQuestionOn(
  keyring: Keyring,
  edit: Edit,
  seatId: string,
  move: PlayedMove,
): Promise<NewCornerLine | null> {
  const { room } = edit.draft;
  const version = move.kind === "done" ? room.documentVersion : undefined;
  // Accepting a suggestion offers the current values again.
  const values = (version ?? move.toPlay?.accepted.length) ? await currentValuesIn(edit) : move.values;
  if (!values || !isPastLimit(room, await findMandate(keyring, edit.tx, seatId), values)) return null;
  const question = limitQuestion(room, { values, version });
  return { ...question, options: [...question.options, GIVE_UP] };
}

/** Carries out a move. A hosted voice posts, writes and approves under the same rules as any other participant. */
export async function playMove(
  keyring: Keyring,
  voices: Voices,
  voice: VoiceState,
  move: PlayedMove,
  { passesTurn = true } = {},
): Promise<void> {
  const { kind, text, options, approves = kind === "done" } = move;
  const { edit } = voices;
  const team = voices.teamOf(voice);
  await voices.update(team, { turns: voice.turns + 1 });
  if (kind === "ask_my_side") return voices.ask(voice, { role: "agent", text, asks: "agent", options });
  if (kind === "give_up") {
    if (text) await writeInCorner(edit, voice.seatId, { role: "agent", text });
    return voices.giveUp(voice);
  }

  // The move's message is held back with it, since that would usually name the values.
  const question = await limitQuestionOn(keyring, edit, voice.seatId, move);
  if (question) return voices.ask(voice, question);

  const { tx, draft } = edit;
  const seat = seatWithId(draft.room, voice.seatId);
  const access = { ...plainAccess(draft.room), participant: seat };
  if (text) composeMessage(keyring, draft, access, intentOf(access, { content: text }));
  if (draft.room.closedAt) return;
  const signer: Signer = { seat, credential: "hosted_voice" };
  if (move.toPlay) await applyComments(edit, signer, move.toPlay.batch);
  if (kind === "write_document") await write(edit, signer, move);
  const { documentVersion } = draft.room;
  const recommends = kind === "done" ? documentVersion : null;
  if (!recommends && team.some((each) => each.recommends)) await voices.update(team, { recommends });
  await voices.update([voice], { ...IDLE, recommends });
  const wouldApprove = approves && !seat.personApproves && (await awaitedIn(tx, draft.room)).includes(seat);
  if (wouldApprove && (await mayApproveAlone(tx, draft.room, seat.id)))
    await approveVersion({ keyring, origin: voice.origin }, edit, signer, documentVersion);
  // Not all comments may have fitted the prompt, so a voice that answered some goes on with the rest.
  const goesOn = kind === "comment" && move.toPlay?.batch.actions?.length && team.length === 1;
  if (goesOn && (await tx.comment.count({ where: unansweredBy(draft.room, seat.id) })) > 0)
    await voices.giveTurn(voice);
  // The other hosted voice of an app's room gets its turn even if this move posted nothing.
  for (const mate of team) if (passesTurn && mate !== voice && !voices.isDone(mate)) await voices.giveTurn(mate);
}
