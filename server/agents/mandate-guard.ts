import { isSignedByPerson, type Guard, type Signer } from "../documents/signer";
import { quoted } from "../platform/names";
import { Refusal } from "../platform/refusal";
import type { Keyring } from "../platform/secrets/keyring";
import type { Edit } from "../room/changes/change-room";
import { termsOf, type Participant, type RoomState } from "../room/room-state";
import { showValue } from "../room/terms/term-text";
import type { Values } from "../room/terms/terms";
import { isCornerFull, writeInCorner, type NewCornerLine } from "./corner";
import { AGENT_LIMITS } from "./limits";
import { forgetRefusals, isPastLimit, mandateIn } from "./mandates";

// Holds an agent to its seat's mandate. The agent reads its refusals and its corner, so neither names a limit or a term
// that was past one.

const KEEP_LIMITS = "keep my limits";
const MOST = AGENT_LIMITS.refusedAttempts;

/** An offer or, if it has a `version`, an approval. */
interface Attempt {
  values: Values;
  version?: number;
}

const CAUSES = {
  past: {
    message: "This is past a limit that your person set, so nothing was done. They have been asked.",
    hint: undefined,
  },
  searching: {
    message: `${MOST} of your attempts were past your person's limits, so you can offer and approve nothing for now.`,
    hint: "Wait for your person's answer in the corner. You can still talk, and withdraw an approval.",
  },
  reissued: {
    message: "The room's owner has seen this token, so it can offer and approve nothing for this seat.",
    hint: "Ask your person to hand the seat to you anew, on the seat's page.",
  },
};

class Stopped extends Refusal {
  constructor(
    cause: keyof typeof CAUSES,
    readonly attempt: Attempt,
  ) {
    super("past_limit", CAUSES[cause].message, {}, CAUSES[cause].hint);
  }
}

function describeAttempt(room: RoomState, { values, version }: Attempt): string {
  if (version) return `approve version ${version}`;
  return `offer ${termsOf(room)
    .map((term) => `${term.key} ${quoted(showValue(term, values))}`)
    .join(", ")}`;
}

export function limitQuestion(room: RoomState, attempt: Attempt): NewCornerLine & { options: string[] } {
  const text = `Your agent tried to ${describeAttempt(room, attempt)}. That is past your limits, so it was stopped, and nobody else saw it. To go ahead, change your limits or do it yourself.`;
  return { role: "system", text, asks: "held_limit", options: [KEEP_LIMITS] };
}

const REISSUED: NewCornerLine = {
  role: "system",
  text: "A token that the room's owner reissued tried to offer or approve, and was stopped: the owner could use it to find your limits. Hand the seat to your agent anew, to give it a token of its own.",
  asks: "held_limit",
};

/** Counts a refused attempt and asks the person about it, unless it repeats one or the agent is stopped already. */
async function askPerson(
  keyring: Keyring,
  edit: Edit,
  seat: Participant,
  attempt: Attempt,
  refused: string[],
): Promise<void> {
  const { tx, draft } = edit;
  const question = seat.tokenIsReissued ? REISSUED : limitQuestion(draft.room, attempt);
  const hash = keyring.hash(`${seat.id} ${question.text}`);
  if (refused.length >= MOST || refused.includes(hash)) return;
  await tx.seatMandate.updateMany({ where: { seatId: seat.id }, data: { refusedAttempts: { push: hash } } });
  if (await isCornerFull(tx, seat.id, "system")) return;
  const more =
    refused.length + 1 < MOST
      ? ""
      : ` It was stopped ${MOST} times, and can offer and approve nothing until you answer.`;
  await writeInCorner(edit, seat.id, { ...question, text: question.text + more });
}

/** A link that the agent was given counts as the agent's. An admin who stands in for an app's side acts as the app. */
const actsAsPerson = (signer: Signer): boolean => isSignedByPerson(signer) || signer.credential === "account";

/**
 * Refuses an agent's offer or approval that is past a limit, and asks its person. Each refusal tells the caller a little
 * about the limits. So after a few, and always for a token that the owner has seen, it is refused whatever its values.
 */
export function mandateGuard(keyring: Keyring): Guard {
  return async (edit, signer, change) => {
    const { tx, draft } = edit;
    const { seat } = signer;
    const stored = termsOf(draft.room).length > 0 && (await tx.seatMandate.findUnique({ where: { seatId: seat.id } }));
    if (!stored) return change();
    if (actsAsPerson(signer)) {
      await forgetRefusals(edit, seat.id);
      return change();
    }
    const [mandate, { refusedAttempts }] = [mandateIn(keyring, stored), stored];
    // A refused change may have kept files already. The savepoint undoes that, and keeps the room's lock.
    await tx.$executeRaw`SAVEPOINT attempt`;
    try {
      return await change((values, version) => {
        if (seat.tokenIsReissued) throw new Stopped("reissued", { values, version });
        if (refusedAttempts.length >= MOST) throw new Stopped("searching", { values, version });
        if (isPastLimit(draft.room, mandate, values)) throw new Stopped("past", { values, version });
      });
    } catch (error) {
      if (!(error instanceof Stopped)) throw error;
      await tx.$executeRaw`ROLLBACK TO SAVEPOINT attempt`;
      await askPerson(keyring, edit, seat, error.attempt, refusedAttempts);
      return error;
    }
  };
}
