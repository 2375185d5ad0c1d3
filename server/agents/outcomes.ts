import { Keyring } from "../platform/secrets/keyring";
import { fillText } from "../room/terms/term-text";
import { commentsToPlay, refusalOf, type CommentsToPlay } from "./comments/play-comments";
import type { Answered, Failure } from "./model/model.types";
import { parseMove, type Move } from "./model/move";
import { holdMove, playMove } from "./play-move";
import { leakIn } from "./privacy/privacy-check";
import type { VoiceContext } from "./voice-context";
import { Voices, type VoiceState } from "./voices";

/** The number of failed calls in a row after which a voice is stuck, by the kind of the last failure. */
const ATTEMPTS = { malformed: 4, busy: 10, outage: 5, too_long: 6, cut_off: 3, refused: 1 };
const FIRST_DELAY_MS = 1000;
const LONGEST_BACKOFF_MS = 60_000;
/** If a provider asks for a longer wait, the voice is marked stuck instead, so that its person or app is told. */
const LONGEST_WAIT_MS = 3_600_000;
const BE_SHORTER = "It was cut off at the token limit. Think less, and send edits instead of a whole document.";
const NO_OFFERS_LEFT =
  "No offers are left. Say done if you can accept the document as it is, or ask your side, or give up.";

/** The change to make to a voice after one call, run later under the room's lock. */
export type Outcome = (voices: Voices, voice: VoiceState) => Promise<void>;

export function afterFailure({ kind, detail, retryAfterMs = 0 }: Failure): Outcome {
  return (voices, voice) => {
    const failures = voice.failures + 1;
    const backoffMs = Math.min(FIRST_DELAY_MS * 2 ** (failures - 1), LONGEST_BACKOFF_MS);
    if (failures >= ATTEMPTS[kind] || retryAfterMs > LONGEST_WAIT_MS)
      return voices.markStuck(voice, "model_failed", detail);
    if (kind === "too_long") return voices.retry(voice, { failures, halvings: voice.halvings + 1 });
    if (kind === "cut_off") return voices.retry(voice, { failures, correction: BE_SHORTER });
    return voices.retry(voice, { failures, lastFailure: detail }, Math.max(backoffMs, retryAfterMs));
  };
}

export function afterMalformed(correction: string): Outcome {
  return (voices, voice) => {
    const failures = voice.failures + 1;
    // A correction may quote the answer, and the database cannot store a NUL.
    if (failures < ATTEMPTS.malformed)
      return voices.retry(voice, { failures, correction: correction.replaceAll("\0", "") });
    const who = voice.remoteState ? "agent" : "model";
    return voices.markStuck(voice, "model_failed", `The ${who} gave no valid move in ${failures} attempts.`);
  };
}

/** Returns a move with all that it would show to the room. Accepting writes a version, whose whole text then counts. */
function asShown(move: Move, comments: CommentsToPlay | undefined, { terms, document }: VoiceContext): Move {
  const written = move.values ? fillText(terms, move.document, move.values) : move.document;
  const accepted = comments?.accepted.length ? [document?.text, ...comments.accepted].join("\n") : "";
  return { ...move, text: [move.text, ...(comments?.said ?? [])].join("\n"), document: written || accepted };
}

export function afterAnswer(
  keyring: Keyring,
  { text, stopped }: Omit<Answered, "usage">,
  context: VoiceContext,
): Outcome {
  if (stopped) return afterFailure(stopped);
  const parsed = parseMove(text, context.document?.template ?? context.document?.text, context.terms);
  if ("problem" in parsed) return afterMalformed(parsed.problem);
  const { move } = parsed;
  if (move.kind === "done" && !context.document) return afterMalformed("There is no document yet. Write one first.");
  if (move.kind === "done" && context.terms.length > 0 && !context.document?.values)
    return afterMalformed("The document has no values yet. Make an offer with write_document first.");
  const comments = move.comments && commentsToPlay(move, context);
  if (comments && "problem" in comments) return afterMalformed(comments.problem);
  const writes = move.kind === "write_document" || Boolean(comments?.accepted.length);
  if (writes && context.offersLeft === 0) return afterMalformed(NO_OFFERS_LEFT);
  const leak = leakIn(asShown(move, comments, context), context);
  return async (voices, voice) => {
    if (leak) return holdMove(voices, voice, leak);
    const refusal = comments && (await refusalOf(voices.edit, voice.seatId, comments));
    return refusal
      ? afterMalformed(refusal)(voices, voice)
      : playMove(keyring, voices, voice, { ...move, toPlay: comments });
  };
}
