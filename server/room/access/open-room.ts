import { readSnapshot, type Transaction } from "../../platform/database/database";
import { isUnavailable } from "../../platform/database/failures";
import { isRefusal, Refusal } from "../../platform/refusal";
import { isUuid } from "../../platform/validation";
import { SWEEP_JOB } from "../changes/expiry";
import { isOverdue } from "../deadline";
import type { RoomState } from "../room-state";
import type { RoomReading, Uses } from "../services";
import { accessRoom, invalidLink, roomNotFound, type AccessFor, type Action, type Visitor } from "./access";

/** Returns the refusal that says why a visitor's id leads to no room. */
export async function missingRoom({ db, keyring }: Uses<"db" | "keyring">, visitor: Visitor): Promise<Refusal> {
  const tombstone = await db.prisma.tombstone.findUnique({
    where: { idHash: keyring.hash(visitor.anyId), expiresAt: { gt: new Date() } },
  });
  if (!tombstone || visitor.isServer) return roomNotFound();
  if (tombstone.reason === "expired") return new Refusal("room_expired", "This room has expired.");
  // A deleted room's tokens were erased with it, so they are simply invalid.
  if (visitor.manageTokenHash ?? visitor.getPostTokenHash) return invalidLink();
  return new Refusal("room_deleted", "This room was deleted by its owner.");
}

/** Finds the room that a visitor names, without asking whether the visitor may see it. */
export async function findRoom(
  services: RoomReading,
  visitor: Visitor,
  freshness: "known" | "current",
): Promise<RoomState> {
  if (!isUuid(visitor.anyId)) throw roomNotFound();
  const room = await services.rooms[freshness](visitor.anyId);
  if (!room) throw await missingRoom(services, visitor);
  return room;
}

/** Calls `accessRoom`. If the room has expired or is past its deadline, it also wakes the job that erases or closes it. */
export function admit<Wanted extends Action>(
  { hub }: Uses<"hub">,
  room: RoomState,
  visitor: Visitor,
  action: Wanted,
): AccessFor<Wanted> {
  if (isOverdue(room, Date.now())) hub.ring(SWEEP_JOB);
  try {
    return accessRoom(room, visitor, action);
  } catch (error) {
    if (isRefusal(error, "room_expired")) hub.ring(SWEEP_JOB);
    throw error;
  }
}

/** Returns the room as it is now, if the visitor may do `action` in it. To change the room, use `changeRoom`. */
export async function openRoom<Wanted extends Action>(
  services: RoomReading,
  visitor: Visitor,
  action: Wanted,
): Promise<AccessFor<Wanted>> {
  return admit(services, await findRoom(services, visitor, "current"), visitor, action);
}

/**
 * Opens a room and lets `read` query its other tables, all as of one version of the room. Otherwise a reply could show an
 * agreed version beside a room state from before the agreement. `read` may run twice, so it must change nothing.
 */
export async function readWithRoom<Result>(
  services: RoomReading,
  visitor: Visitor,
  read: (access: AccessFor<"read">, tx: Transaction) => Promise<Result>,
): Promise<Result> {
  const known = await findRoom(services, visitor, "known");
  const { id } = known;
  // A snapshot takes three more round trips, and is needed only if the room changes during the read.
  const attempt = async (): Promise<Result> => read(admit(services, known, visitor, "read"), services.db.prisma);
  const [first] = await Promise.allSettled([attempt()]);
  const hasFailed = first.status === "rejected";
  if ((hasFailed && isUnavailable(first.reason)) || (await services.rooms.isNewest(known))) {
    if (hasFailed) throw first.reason;
    return first.value;
  }
  const done = await readSnapshot(services.db, async (tx) => {
    const room = await services.rooms.seenBy(tx, id);
    return room && { result: await read(admit(services, room, visitor, "read"), tx) };
  });
  if (!done) throw await missingRoom(services, visitor);
  return done.result;
}
