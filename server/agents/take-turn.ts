import type { Transaction } from "../platform/database/database";
import { isRefusal, type Refusal } from "../platform/refusal";
import { reviseRoom } from "../room/changes/change-room";
import { seatWithId, termsOf } from "../room/room-state";
import type { RoomWriting, Uses } from "../room/services";
import type { Mandate } from "./bargainer/mandate";
import type { Lease } from "./leases";
import { findMandate } from "./mandates";
import { callModel } from "./model/call-model";
import { promptOf, estimateAbortedUsage } from "./model/prompt";
import { afterAnswer, afterFailure, type Outcome } from "./outcomes";
import { planBargain } from "./plan-bargain";
import { askRemote } from "./remote/ask-remote";
import { remoteStateOf } from "./remote/remote-state";
import type { FindSponsor } from "./sponsor";
import { momentOf, unlessOutdated, type PlannedMove, type Turn } from "./turn";
import { contextOf } from "./voice-context";
import { Voices } from "./voices";
import { wordMove } from "./word-move";

export type TurnTaking = RoomWriting & Uses<"log" | "outbound" | "presence">;

/** Commits an outcome if this instance still holds the lease. `always` runs even if the lease was lost. */
async function commitOutcome(
  services: RoomWriting,
  lease: Lease,
  outcome: Outcome,
  always?: (tx: Transaction) => Promise<void> | undefined,
): Promise<void> {
  await reviseRoom(services, lease.roomId, async (draft, tx) => {
    await always?.(tx);
    const voices = await Voices.of({ draft, tx });
    const voice = voices.at(lease.seatId);
    if (voice?.leaseId === lease.leaseId) await outcome(voices, voice);
  });
}

/** Treats a bug of ours like an outage, so that the attempts are limited and no room pays for endless calls. */
export function failTurn(services: RoomWriting, lease: Lease): Promise<void> {
  return commitOutcome(
    services,
    lease,
    afterFailure({ kind: "outage", detail: "The server failed to take the turn." }),
  );
}

async function askModel(
  { keyring, log, outbound }: Uses<"keyring" | "log" | "outbound">,
  { room, voice, context, sponsor, signal }: Turn,
): Promise<PlannedMove> {
  const script = sponsor?.script;
  if (script) {
    // The script advances only in the commit that plays the move, so that an interrupted turn skips nothing.
    const play: Outcome = async (voices, own) =>
      afterAnswer(keyring, { text: await script(voices.edit) }, context)(voices, own);
    return { outcome: unlessOutdated(momentOf(room, voice.seatId), play) };
  }
  if (!sponsor?.model)
    return { outcome: afterFailure({ kind: "refused", detail: "The voice has no model to run on." }) };
  const { model, spentBudget } = sponsor;
  if (spentBudget) return { outcome: (voices, own) => voices.markStuck(own, "token_budget", spentBudget) };
  const prompt = promptOf(context, model, voice.halvings);
  const answer = await callModel(outbound, model, prompt, signal);
  if (!("failure" in answer))
    return {
      outcome: unlessOutdated(momentOf(room, voice.seatId), afterAnswer(keyring, answer, context)),
      usage: answer.usage,
    };
  // An aborted call is charged, or a guest could use the server's model for free by aborting every call.
  if (signal.aborted && !voice.appId) return { outcome: () => Promise.resolve(), usage: estimateAbortedUsage(prompt) };
  if (!signal.aborted) log.warn({ appId: voice.appId, detail: answer.failure.detail }, "A call to a model failed");
  return { outcome: afterFailure(answer.failure) };
}

/** The bargainer chooses the move. If there is a model with budget left, it only writes the message. */
async function bargain(
  services: Uses<"db" | "keyring" | "outbound">,
  { room, voice, context, sponsor, signal }: Turn,
  mandate: Mandate,
): Promise<PlannedMove> {
  const { speech, outcome } = await planBargain(services, room, voice, context, mandate);
  // Without a brief, a model would have nothing to add to the plain sentence.
  const model = sponsor?.spentBudget || context.brief.trim() === "" ? null : sponsor?.model;
  const { words, usage } =
    speech && model
      ? await wordMove(services.outbound, model, context, { ...speech, terms: termsOf(room) }, signal)
      : { words: speech?.plain ?? "" };
  return { outcome: unlessOutdated(momentOf(room, voice.seatId), outcome(words)), usage };
}

async function planMove(services: TurnTaking, turn: Turn): Promise<PlannedMove> {
  const { voice, context } = turn;
  const state = remoteStateOf(voice);
  if (context.remote && state) return askRemote(services, turn, context.remote, state);
  const mandate = voice.bargains ? await findMandate(services.keyring, services.db.prisma, voice.seatId) : null;
  return mandate ? bargain(services, turn, mandate) : askModel(services, turn);
}

function stopVoice({ message }: Refusal): Outcome {
  return (voices, voice) => voices.markStuck(voice, "model_failed", message);
}

/**
 * Makes one move for a voice that is due. The move, its charge and the next turn are stored in one commit, and the move
 * only if the lease is still held. So an interrupted turn is taken again, and no move is stored twice.
 */
export async function takeTurn(
  services: TurnTaking,
  findSponsor: FindSponsor,
  lease: Lease,
  signal: AbortSignal,
): Promise<void> {
  const { seatId, leaseId } = lease;
  const leased = await services.db.prisma.hostedVoice.findUnique({
    where: { seatId, leaseId },
    omit: { encryptedBrief: true },
  });
  const room = await services.rooms.current(lease.roomId);
  if (!leased || !room) return;

  const [sponsor, context] = [await findSponsor(leased), await contextOf(services, room, leased)];
  if (!context) return;
  services.presence.shown(seatWithId(room, seatId), room.latestSeq);
  const turn = { room, voice: leased, context, sponsor, signal };
  const { outcome, usage, ifRefused = stopVoice } = await planMove(services, turn);
  if (signal.aborted && !usage) return;
  const charge = usage && ((tx: Transaction) => sponsor?.charge(tx, usage));
  await commitOutcome(services, lease, outcome, charge).catch(async (error: unknown) => {
    if (!isRefusal(error)) throw error;
    // The room refused the move, but the call is still charged.
    await commitOutcome(services, lease, ifRefused(error), charge);
  });
}
