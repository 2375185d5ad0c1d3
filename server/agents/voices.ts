import type { HostedVoice, StuckReason } from "../platform/database/generated/client";
import { quoted } from "../platform/names";
import { rulesOf } from "../room/admission";
import type { Edit } from "../room/changes/change-room";
import { asParty } from "../room/log/line-events";
import { seatWithId, type Participant } from "../room/room-state";
import { takesHostedTurns } from "../room/room.types";
import { writeInCorner, type NewCornerLine } from "./corner";

export const TURN_JOB = "hosted turns";
/** An internal event, not for webhooks: a seat's voice is stuck, and its person should be notified. */
export const STUCK = "seat.stuck";

/** A hosted voice's row without its brief, which only `contextOf` reads. */
export type VoiceState = Omit<HostedVoice, "encryptedBrief">;

/** The fields of a voice that has no turn due. Clearing the lease also aborts a running call. */
export const IDLE = {
  failures: 0,
  holds: 0,
  correction: null,
  lastFailure: null,
  mayDisclose: false,
  callAt: null,
  dueAt: null,
  leaseId: null,
};

export const isHosted = ({ voice, leftAt }: Participant): boolean => takesHostedTurns(voice) && !leftAt;

/** A room's hosted voices during one commit. Each method writes its changes to the database. */
export class Voices {
  private constructor(
    readonly edit: Edit,
    /** In the order of their seats. */
    readonly all: VoiceState[],
  ) {}

  static async of(edit: Edit): Promise<Voices> {
    const { id: roomId, participants } = edit.draft.room;
    if (!participants.some(isHosted)) return new Voices(edit, []);
    const rows = await edit.tx.hostedVoice.findMany({ where: { roomId }, omit: { encryptedBrief: true } });
    return new Voices(
      edit,
      participants.filter(isHosted).flatMap(({ id }) => rows.filter(({ seatId }) => seatId === id)),
    );
  }

  at(seatId: string | null): VoiceState | undefined {
    return this.all.find((voice) => voice.seatId === seatId);
  }

  /** The voices of an app's room share their turns, and stop and go on together. Any other is on its own. */
  teamOf(voice: VoiceState): VoiceState[] {
    return rulesOf(this.edit.draft.room).belongsToApp ? this.all : [voice];
  }

  isDone(voice: VoiceState | undefined): boolean {
    return voice?.recommends === this.edit.draft.room.documentVersion;
  }

  isStuck(voice: VoiceState): boolean {
    return this.teamOf(voice).some(({ stuckReason }) => stuckReason);
  }

  async update(voices: VoiceState[], changes: Partial<VoiceState>): Promise<void> {
    const { tx, draft } = this.edit;
    const data = changes.dueAt ? { ...changes, callAt: changes.dueAt } : changes;
    for (const voice of voices) Object.assign(voice, data);
    await tx.hostedVoice.updateMany({ where: { seatId: { in: voices.map(({ seatId }) => seatId) } }, data });
    draft.touch();
    if (changes.dueAt) draft.jobsToWake.add(TURN_JOB);
  }

  giveTurn(voice: VoiceState): Promise<void> {
    if (voice.turns < voice.turnLimit) return this.update([voice], { ...IDLE, dueAt: new Date() });
    const who = this.teamOf(voice).length > 1 ? "The agents have used their" : "It has used its";
    return this.markStuck(voice, "turn_limit", `${who} ${voice.turnLimit} turns.`);
  }

  /** Schedules another call for the same turn. */
  retry(voice: VoiceState, changes: Partial<VoiceState> = {}, delayMs = 0): Promise<void> {
    return this.update([voice], { ...changes, leaseId: null, dueAt: new Date(Date.now() + delayMs) });
  }

  /** Puts a question in the corner, and ends the turn so that the voice waits for its person's answer. */
  async ask(voice: VoiceState, question: NewCornerLine): Promise<void> {
    await this.update([voice], IDLE);
    await writeInCorner(this.edit, voice.seatId, question);
  }

  /** Everyone in the room can read `detail`, so it must contain nothing that a model or a person wrote. */
  async markStuck(voice: VoiceState, stuckReason: StuckReason, detail: string): Promise<void> {
    await this.update(this.teamOf(voice), IDLE);
    await this.update([voice], { stuckReason, stuckDetail: detail });
    const { draft } = this.edit;
    const seat = seatWithId(draft.room, voice.seatId);
    for (const { id } of seat.kind === "side" ? draft.room.participants : [seat]) draft.emit(STUCK, { seatId: id });
    if (seat.kind === "side") draft.record("paused", { by: "agents", reason: stuckReason, detail });
    else draft.record("stuck", { party: asParty(seat), reason: stuckReason, detail });
  }

  giveUp(voice: VoiceState): Promise<void> {
    const { name } = seatWithId(this.edit.draft.room, voice.seatId);
    return this.markStuck(voice, "gave_up", `The agent of ${quoted(name)} gave up.`);
  }

  async resume(voice: VoiceState): Promise<void> {
    const { turns, maxTurns } = voice;
    const turnLimit = turns >= voice.turnLimit ? turns + maxTurns : voice.turnLimit;
    await this.update(this.teamOf(voice), { turnLimit, halvings: 0, stuckReason: null, stuckDetail: null });
    const seat = seatWithId(this.edit.draft.room, voice.seatId);
    this.edit.draft.record("resumed", { by: "agents", party: seat.kind === "side" ? undefined : asParty(seat) });
    await this.giveTurn(voice);
  }
}
