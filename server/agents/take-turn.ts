import type { Transaction } from "../platform/database/database";
import { Keyring } from "../platform/secrets/keyring";
import { reviseRoom } from "../room/change-room";
import { seatWithId } from "../room/room-state";
import type { RoomWriting, Uses } from "../room/services";
import type { Lease } from "./leases";
import { callModel } from "./model/call-model";
import type { Failure } from "./model/model.types";
import { parseMove } from "./model/move";
import { promptOf } from "./model/prompt";
import { holdMove, playMove } from "./play-move";
import { leakIn } from "./privacy/privacy-check";
import type { FindSponsor } from "./sponsor";
import { contextOf, type VoiceContext } from "./voice-context";
import { Voices, type Voice } from "./voices";

/** How many failed calls in a row end a turn, by the kind of the last. */
const ATTEMPTS = { malformed: 4, busy: 10, outage: 5, too_long: 6, refused: 1 };
const FIRST_DELAY_MS = 1000;
const LONGEST_BACKOFF_MS = 60_000;
/** A room that would have to wait longer is stuck, so that its app hears of it. */
const LONGEST_WAIT_MS = 3_600_000;

export type TurnTaking = RoomWriting & Uses<"log" | "outbound">;
type Outcome = (voices: Voices, voice: Voice) => Promise<void>;

function afterFailure({ kind, detail, retryAfterMs = 0 }: Failure): Outcome {
  return (voices, voice) => {
    const failures = voice.failures + 1;
    const backoffMs = Math.min(FIRST_DELAY_MS * 2 ** (failures - 1), LONGEST_BACKOFF_MS);
    if (failures >= ATTEMPTS[kind] || retryAfterMs > LONGEST_WAIT_MS)
      return voices.stick(voice, "model_failed", detail);
    if (kind === "too_long") return voices.retry(voice, { failures, halvings: voice.halvings + 1 });
    return voices.retry(voice, { failures }, Math.max(backoffMs, retryAfterMs));
  };
}

function afterMalformed(correction: string): Outcome {
  return (voices, voice) => {
    const failures = voice.failures + 1;
    if (failures < ATTEMPTS.malformed) return voices.retry(voice, { failures, correction });
    return voices.stick(voice, "model_failed", `The model gave no valid move in ${failures} attempts.`);
  };
}

function afterAnswer(keyring: Keyring, text: string, context: VoiceContext): Outcome {
  const parsed = parseMove(text);
  if ("problem" in parsed) return afterMalformed(parsed.problem);
  const { move } = parsed;
  if (move.kind === "done" && !context.document) return afterMalformed("There is no document yet. Write one first.");
  const leak = leakIn(move, context);
  return (voices, voice) => (leak ? holdMove(voices, voice, leak) : playMove(keyring, voices, voice, move));
}

/** An outcome counts only while the lease stands. `always` is stored in any case. */
async function settle(
  services: RoomWriting,
  lease: Lease,
  outcome: Outcome,
  always?: (tx: Transaction) => Promise<void>,
): Promise<void> {
  await reviseRoom(services, lease.roomId, async (draft, tx) => {
    await always?.(tx);
    const voices = await Voices.of({ draft, tx });
    const voice = voices.at(lease.seatId);
    if (voice?.claimId === lease.claimId) await outcome(voices, voice);
  });
}

/** A fault of our own counts like an outage, so that no room pays for calls without end. */
export function failTurn(services: RoomWriting, lease: Lease): Promise<void> {
  return settle(services, lease, afterFailure({ kind: "outage", detail: "The server failed to take the turn." }));
}

/**
 * Makes one call for a voice that is due. What comes of it, its charge and the next turn are one commit, which counts
 * only while the lease still stands. So a turn that is cut short is taken again, and none is stored twice.
 */
export async function takeTurn(
  services: TurnTaking,
  findSponsor: FindSponsor,
  lease: Lease,
  signal: AbortSignal,
): Promise<void> {
  const { seatId, claimId, appId } = lease;
  const leased = await services.db.prisma.hostedVoice.findUnique({
    where: { seatId, claimId },
    omit: { sealedBrief: true },
  });
  const room = await services.rooms.current(lease.roomId);
  if (!leased || !room) return;

  const sponsor = await findSponsor(leased);
  if (!sponsor?.model)
    return settle(services, lease, afterFailure({ kind: "refused", detail: "The app has no model." }));
  const { model, spentBudget } = sponsor;
  if (spentBudget) return settle(services, lease, (voices, voice) => voices.stick(voice, "token_budget", spentBudget));
  const context = await contextOf(services, room, leased);
  if (!context) return;

  const answer = await callModel(
    services.outbound,
    model,
    promptOf(context, model.contextTokens, leased.halvings),
    signal,
  );
  if ("failure" in answer) {
    if (signal.aborted) return;
    services.log.warn({ appId, detail: answer.failure.detail }, "A call to a model failed");
    return settle(services, lease, afterFailure(answer.failure));
  }
  const outcome = afterAnswer(services.keyring, answer.text, context);
  // Its person may have written "stop, not at that price" while it was thinking.
  const spokenSince = { seatId, role: "person", seq: { gt: seatWithId(room, seatId).cornerSeq } } as const;
  const unlessOverruled: Outcome = async (voices, voice) =>
    (await voices.edit.tx.cornerLine.count({ where: spokenSince })) > 0 ? voices.retry(voice) : outcome(voices, voice);
  await settle(services, lease, unlessOverruled, (tx) => sponsor.charge(tx, answer.usage));
}
