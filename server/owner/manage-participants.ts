import { closeQuestions } from "../agents/corner";
import { Refusal } from "../platform/refusal";
import { voidReceipts } from "../platform/retries";
import { newToken } from "../platform/secrets/tokens";
import type { RoomRef } from "../room/access/access";
import { refuseIfLinksRevoked } from "../room/access/openness";
import type { Edit } from "../room/changes/change-room";
import { enforceSystemLineLimit } from "../room/changes/quota";
import { asParty } from "../room/log/line-events";
import { vacateSeat } from "../room/participants/leave-room";
import { holderOf } from "../room/participants/reserved-names";
import type { Participant, RoomState } from "../room/room-state";
import type { Context } from "../room/trpc";
import { manageRoom } from "./manage-room";
import type { OwnerView } from "./owner-view";

/** `participant` is an id or a name. */
type ParticipantRef = RoomRef & { participant: string };

export function findParticipant(room: RoomState, idOrName: string): Participant {
  const found = room.participants.find(({ id }) => id === idOrName.toLowerCase()) ?? holderOf(room, idOrName);
  if (!found?.nameKey) throw new Refusal("participant_not_found", "Nobody in this room holds that name or id.");
  return found;
}

/** Revokes a name's token, password and page, so that anyone may take the name. */
export async function endCredentials({ draft, tx }: Edit, participant: Participant): Promise<void> {
  draft.updateParticipant(participant, {
    nameKey: null,
    tokenHash: null,
    passwordHash: null,
    seatKeyHash: null,
    encryptedSeatKey: null,
  });
  await voidReceipts(tx, { roomId: draft.room.id, participantId: participant.id });
}

/** Frees a name. In a seated room, its holder also stops counting in the vote to close. */
export function freeName(context: Context, input: ParticipantRef): Promise<OwnerView> {
  return manageRoom(context, input, async (edit) => {
    const participant = findParticipant(edit.draft.room, input.participant);
    await endCredentials(edit, participant);
    vacateSeat(edit.draft, participant, "removed");
  });
}

/**
 * Gives a participant a new token in place of one that its agent lost. The owner sees the new token and must never
 * approve for anyone, so from now on the seat's person approves. Everyone is told, since the owner could speak with it.
 */
export async function reissueToken(
  context: Context,
  input: ParticipantRef,
): Promise<OwnerView & { participantToken: string }> {
  const participantToken = newToken("participant");
  const view = await manageRoom(context, input, async ({ draft, tx }) => {
    const participant = findParticipant(draft.room, input.participant);
    refuseIfLinksRevoked(draft.room);
    if (participant.kind === "member")
      throw new Refusal("participant_not_found", "A member posts with an account, not a token.");
    if (participant.leftAt) throw new Refusal("participant_not_found", "That participant has left the room.");
    if (participant.voice !== "agent")
      throw new Refusal("participant_not_found", "No agent of its own holds that seat.");
    if (!draft.room.closedAt) {
      enforceSystemLineLimit(draft.room);
      draft.record("token_reissued", { party: asParty(participant) });
    }
    draft.updateParticipant(participant, {
      personApproves: true,
      tokenIsReissued: true,
      tokenHash: context.services.keyring.hash(participantToken),
    });
    await closeQuestions({ tx, draft }, { seatId: participant.id, asks: "approval" });
    await voidReceipts(tx, { roomId: draft.room.id, participantId: participant.id });
  });
  return { ...view, participantToken };
}
