import { visitorOf, type RoomRef } from "../room/access/access";
import { changeRoom, type Change } from "../room/changes/change-room";
import type { Context } from "../room/trpc";
import { ownerViewOf, type OwnerView } from "./owner-view";

/** Makes a change as the room's owner, and returns the owner's view of the changed room. */
export function manageRoom(
  context: Context,
  ref: RoomRef,
  decide: (change: Change<"manage">) => void | Promise<void>,
): Promise<OwnerView> {
  return changeRoom(context.services, visitorOf(context, ref), "manage", async (change) => {
    await decide(change);
    return ownerViewOf(context, { ...change.access, room: change.draft.room });
  });
}
