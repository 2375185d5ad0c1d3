import type { Refusal } from "../platform/refusal";
import { seatWithId, type RoomState } from "../room/room-state";
import { openQuestionsIn } from "./corner";
import type { Usage } from "./model/model.types";
import type { Outcome } from "./outcomes";
import type { Sponsor } from "./sponsor";
import type { VoiceContext } from "./voice-context";
import type { VoiceState } from "./voices";
import { callsForMove } from "./voices-hook";

// What a turn is, whether a model, the bargainer or a remote agent chooses its move.

export interface Turn {
  room: RoomState;
  voice: VoiceState;
  context: VoiceContext;
  sponsor: Sponsor | null;
  signal: AbortSignal;
}

export interface PlannedMove {
  outcome: Outcome;
  usage?: Usage;
  /** What to do if the room refuses the outcome. By default the voice is stuck. */
  ifRefused?: (refusal: Refusal) => Outcome;
}

/** How far a room and a seat's corner had come at one moment. */
export interface Moment {
  latestSeq: number;
  documentVersion: number;
  cornerSeq: number;
  personSeq: number;
}

export function momentOf(room: RoomState, seatId: string): Moment {
  const { cornerSeq, personSeq } = seatWithId(room, seatId);
  return { latestSeq: room.latestSeq, documentVersion: room.documentVersion, cornerSeq, personSeq };
}

/** Applies an outcome unless the room changed in a way that matters during the call. `seen` is what the agent saw. */
export function unlessOutdated(seen: Moment, outcome: Outcome): Outcome {
  return async (voices, voice) => {
    const { tx, draft } = voices.edit;
    const { base } = draft;
    const { seatId, roomId } = voice;
    // The voice's person wrote during the call, perhaps "stop, not at that price", so the move is dropped.
    if (seatWithId(base, seatId).personSeq > seen.personSeq) return voices.retry(voice);
    // A voice must not recommend or replace a version that it has not read. Starting again costs a turn, or another
    // party could force endless calls by writing versions.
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
