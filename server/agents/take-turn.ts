import type { Transaction } from "../platform/database/database";
import { isRefusal } from "../platform/refusal";
import { reviseRoom } from "../room/changes/change-room";
import { seatWithId, termsOf, type RoomState } from "../room/room-state";
import type { RoomWriting, Uses } from "../room/services";
import type { Mandate } from "./bargainer/mandate";
import { openQuestionsIn } from "./corner";
import type { Lease } from "./leases";
import { mandateOf } from "./mandates";
import { callModel } from "./model/call-model";
import type { Usage } from "./model/model.types";
import { promptOf, usageOfDropped } from "./model/prompt";
import { afterAnswer, afterFailure, type Outcome } from "./outcomes";
import { planBargain } from "./plan-bargain";
import type { FindSponsor, Sponsor } from "./sponsor";
import { contextOf, type VoiceContext } from "./voice-context";
import { Voices, type VoiceState } from "./voices";
import { callsForMove } from "./voices-hook";
import { wordMove } from "./word-move";

export type TurnTaking = RoomWriting & Uses<"log" | "outbound" | "presence">;

/** An outcome counts only while the lease stands. `always` is stored in any case. */
async function settle(
  services: RoomWriting,
  lease: Lease,
  outcome: Outcome,
  always?: (tx: Transaction) => Promise<void> | undefined,
): Promise<void> {
  await reviseRoom(services, lease.roomId, async (draft, tx) => {
    await always?.(tx);
    const voices = await Voices.of({ draft, tx });
    const voice = voices.at(lease.seatId);
    if (voice?.claimId === lease.claimId) await outcome(voices, voice);
  });
}

/** The room goes on while a voice thinks. `seen` is the room as its prompt showed it. */
function unlessOvertaken(seen: RoomState, outcome: Outcome): Outcome {
  return async (voices, voice) => {
    const { tx, draft } = voices.edit;
    const { base } = draft;
    const { seatId, roomId } = voice;
    // Its person may have written "stop, not at that price".
    if (seatWithId(base, seatId).personSeq > seatWithId(seen, seatId).personSeq) return voices.retry(voice);
    // It must not recommend or replace words that it has not read. That costs a turn, or a stranger could force calls without end.
    if (base.documentVersion !== seen.documentVersion) {
      await voices.update(voices.teamOf(voice), { turns: voice.turns + 1 });
      return voices.giveTurn(voice);
    }
    await outcome(voices, voice);
    if (base.latestSeq === seen.latestSeq || voice.dueAt || voices.isStuck(voice) || draft.room.closedAt) return;
    const missed = await tx.line.findMany({ where: { roomId, seq: { gt: seen.latestSeq } } });
    const isAsking = (await openQuestionsIn(tx, roomId)).some(
      (each) => each.seatId === seatId && each.asks !== "approval",
    );
    if (!isAsking && callsForMove(voices, voice, missed)) await voices.giveTurn(voice);
  };
}

/** A fault of our own counts like an outage, so that no room pays for calls without end. */
export function failTurn(services: RoomWriting, lease: Lease): Promise<void> {
  return settle(services, lease, afterFailure({ kind: "outage", detail: "The server failed to take the turn." }));
}

interface Turn {
  room: RoomState;
  voice: VoiceState;
  context: VoiceContext;
  sponsor: Sponsor | null;
  signal: AbortSignal;
}

interface Thought {
  outcome: Outcome;
  usage?: Usage;
}

async function askModel(
  { keyring, log, outbound }: Uses<"keyring" | "log" | "outbound">,
  { room, voice, context, sponsor, signal }: Turn,
): Promise<Thought> {
  const script = sponsor?.script;
  if (script) {
    // A step is used up only in the commit that plays it.
    const play: Outcome = async (voices, own) =>
      afterAnswer(keyring, { text: await script(voices.edit) }, context)(voices, own);
    return { outcome: unlessOvertaken(room, play) };
  }
  if (!sponsor?.model)
    return { outcome: afterFailure({ kind: "refused", detail: "The voice has no model to run on." }) };
  const { model, spentBudget } = sponsor;
  if (spentBudget) return { outcome: (voices, own) => voices.stick(own, "token_budget", spentBudget) };
  const prompt = promptOf(context, model, voice.halvings);
  const answer = await callModel(outbound, model, prompt, signal);
  if (!("failure" in answer))
    return { outcome: unlessOvertaken(room, afterAnswer(keyring, answer, context)), usage: answer.usage };
  // Or a guest could have the server's model called for nothing, by stopping each call.
  if (signal.aborted && !voice.appId) return { outcome: () => Promise.resolve(), usage: usageOfDropped(prompt) };
  if (!signal.aborted) log.warn({ appId: voice.appId, detail: answer.failure.detail }, "A call to a model failed");
  return { outcome: afterFailure(answer.failure) };
}

/** Code chooses the move. A model, where there is one with a budget, only words it. */
async function bargain(
  services: Uses<"db" | "keyring" | "outbound">,
  { room, voice, context, sponsor, signal }: Turn,
  mandate: Mandate,
): Promise<Thought> {
  const { speech, outcome } = await planBargain(services, room, voice, context, mandate);
  const model = sponsor?.spentBudget ? null : sponsor?.model;
  const { words, usage } =
    speech && model
      ? await wordMove(services.outbound, model, context, { ...speech, terms: termsOf(room) }, signal)
      : { words: speech?.plain ?? "" };
  return { outcome: unlessOvertaken(room, outcome(words)), usage };
}

/**
 * Makes one move for a voice that is due. What comes of it, its charge and the next turn are one commit, which counts
 * only while the lease still stands. So a turn that is cut short is taken again, and none is stored twice.
 */
export async function takeTurn(
  services: TurnTaking,
  findSponsor: FindSponsor,
  lease: Lease,
  signal: AbortSignal,
): Promise<void> {
  const { seatId, claimId } = lease;
  const leased = await services.db.prisma.hostedVoice.findUnique({
    where: { seatId, claimId },
    omit: { encryptedBrief: true },
  });
  const room = await services.rooms.current(lease.roomId);
  if (!leased || !room) return;

  const [sponsor, context] = [await findSponsor(leased), await contextOf(services, room, leased)];
  if (!context) return;
  services.presence.shown(seatWithId(room, seatId), room.latestSeq);
  const turn = { room, voice: leased, context, sponsor, signal };
  const mandate = mandateOf(services.keyring, leased);
  const { outcome, usage } = await (mandate ? bargain(services, turn, mandate) : askModel(services, turn));
  if (signal.aborted && !usage) return;
  const charge = usage && ((tx: Transaction) => sponsor?.charge(tx, usage));
  await settle(services, lease, outcome, charge).catch(async (error: unknown) => {
    if (!isRefusal(error)) throw error;
    // The room's rules hold for a hosted voice too. A call that was made is still charged.
    await settle(services, lease, (voices, voice) => voices.stick(voice, "model_failed", error.message), charge);
  });
}
