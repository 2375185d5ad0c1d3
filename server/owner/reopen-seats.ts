import { Refusal } from "../platform/refusal";
import { hashPassword } from "../platform/secrets/passwords";
import { visitorOf, type RoomRef } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import { refuseIfLinksRevoked, reopensOnlyWithPassword } from "../room/access/openness";
import type { Edit } from "../room/changes/change-room";
import { refuseIfClosed } from "../room/changes/close-room";
import { asParty } from "../room/log/line-events";
import { presentIn, type RoomState } from "../room/room-state";
import type { Context } from "../room/trpc";
import { endCredentials, findParticipant } from "./manage-participants";
import { manageRoom } from "./manage-room";
import type { OwnerView } from "./owner-view";
import type { ReopenRequest } from "./owner.inputs";

/** Unlike a plain removal, this never completes a vote to close, because the room is waiting for a replacement. */
async function removeHolder(edit: Edit, idOrName: string): Promise<void> {
  const { draft } = edit;
  // On a retry by id, the participant is already removed and its replacement must be left alone.
  if (draft.room.participants.some(({ id, nameKey }) => id === idOrName.toLowerCase() && !nameKey)) return;
  const holder = findParticipant(draft.room, idOrName);
  if (holder.kind === "member") throw new Refusal("participant_not_found", "A member speaks without a seat.");
  await endCredentials(edit, holder);
  if (holder.leftAt) return;
  draft.updateParticipant(holder, { leftAt: draft.now, wasRemoved: true });
  draft.record("removed", { party: asParty(holder) });
}

function refuseIfExposed(room: RoomState): void {
  if (!reopensOnlyWithPassword(room)) return;
  const message =
    "The lobby may have shown this room's id to everyone, so its seats open again only with a `password`.";
  throw new Refusal("invalid_request", message, { field: "password" });
}

/**
 * Unseals a room, so that its empty seats can be taken. A newcomer is a new participant and inherits no corner, vote or
 * approval. The former holder stays a party to the document.
 */
export async function reopenSeats(context: Context, input: RoomRef & ReopenRequest): Promise<OwnerView> {
  const { participant, password } = input;
  // scrypt is slow on purpose, so the owner's access is checked first and the room is not yet locked.
  await openRoom(context.services, visitorOf(context, input), "manage");
  const passwordHash = password ? await hashPassword(password) : null;
  return manageRoom(context, input, async (edit) => {
    const { draft } = edit;
    const seats = draft.room.maxParticipants;
    if (seats === null)
      throw new Refusal("invalid_request", "A link room has no seats: anyone with its link may join.");
    refuseIfClosed(draft.room);
    refuseIfLinksRevoked(draft.room);
    if (participant) await removeHolder(edit, participant);
    const free = seats - presentIn(draft.room).length;
    if (free === 0) {
      throw new Refusal("room_full", `All ${seats} seats are held.`, {}, "Name the one to replace as `participant`.");
    }
    if (passwordHash) draft.update({ passwordHash });
    if (!draft.room.sealedAt) return;
    refuseIfExposed(draft.room);
    draft.update({ sealedAt: null });
    draft.record("seats_opened", { seats: free });
  });
}
