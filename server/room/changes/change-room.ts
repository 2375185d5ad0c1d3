import type { Transaction } from "../../platform/database/database";
import { isRefusal } from "../../platform/refusal";
import type { AccessFor, Action, Visitor } from "../access/access";
import { admit, findRoom, missingRoom } from "../access/open-room";
import type { RoomState } from "../room-state";
import type { RoomWriting, Uses } from "../services";
import { closeIfOverdue } from "./close-room";
import { RoomDraft } from "./room-draft";
import { meterChange } from "./storage-use";
import { storeChange } from "./store-draft";

/** Blocks every other change to the room, on any instance, until the transaction ends. */
export async function lockRoom({ rooms }: Uses<"rooms">, tx: Transaction, roomId: string): Promise<RoomState | null> {
  const [row] = await tx.$queryRaw<{ version: number }[]>`
    SELECT version FROM "Room" WHERE id = ${roomId}::uuid FOR NO KEY UPDATE`;
  return row ? rooms.atVersion(tx, roomId, row.version) : null;
}

/** A room under its lock. What goes in the draft commits together with what is written through `tx`. */
export interface Edit {
  draft: RoomDraft;
  tx: Transaction;
}

/** Runs the commit hooks once. Every commit does so at its end. Call it sooner if the reply must show what they add. */
export async function runHooks({ commitHooks }: Uses<"commitHooks">, { draft, tx }: Edit): Promise<void> {
  if (draft.hasRunHooks) return;
  draft.hasRunHooks = true;
  for (const hook of commitHooks) if (hook.concerns(draft)) await hook.run(tx, draft);
}

async function saveDraft(services: RoomWriting, { draft, tx }: Edit): Promise<void> {
  if (draft.isEmpty) return;
  await runHooks(services, { draft, tx });
  await storeChange(services.rooms, tx, draft);
}

/** Locks a room, lets `decide` fill a draft, commits it and wakes the room's readers. Gives null if the room is gone. */
async function commit<Outcome>(
  services: RoomWriting,
  roomId: string,
  decide: (edit: Edit) => Promise<Outcome>,
): Promise<Outcome | null> {
  const { db, hub, rooms } = services;
  try {
    const done = await db.prisma.$transaction(async (tx) => {
      const room = await lockRoom(services, tx, roomId);
      if (!room) return null;
      const draft = new RoomDraft(room);
      const outcome = await decide({ draft, tx });
      await saveDraft(services, { draft, tx });
      return { outcome, draft };
    });
    if (!done) return null;
    if (!done.draft.isEmpty) rooms.publish(done.draft.room);
    for (const job of done.draft.jobsToWake) hub.ring(job);
    return done.outcome;
  } catch (error) {
    // After a lost connection the commit may or may not have happened, so the cached room cannot be trusted.
    if (!isRefusal(error)) rooms.forget(roomId);
    throw error;
  }
}

/**
 * Changes a room for the server's own reasons, with no visitor to admit. Gives null if the room is gone. A room that is
 * past its deadline is closed first, in a commit of its own, so that it stays closed even if `revise` then refuses.
 */
export function reviseRoom<Result>(
  services: RoomWriting,
  roomId: string,
  revise: (draft: RoomDraft, tx: Transaction) => Result | Promise<Result>,
): Promise<{ result: Result } | null> {
  async function decide({ draft, tx }: Edit): Promise<{ result: Result } | "closed"> {
    if (closeIfOverdue(draft)) return "closed";
    const result = await revise(draft, tx);
    await meterChange(services, tx, draft);
    return { result };
  }
  return services.roomQueue.run(roomId, async () => {
    let outcome = await commit(services, roomId, decide);
    while (outcome === "closed") outcome = await commit(services, roomId, decide);
    return outcome;
  });
}

export interface Change<Wanted extends Action> extends Edit {
  access: AccessFor<Wanted>;
}

/**
 * Changes a room on a visitor's behalf, under its lock.
 * `decide` must reach the database only through `tx`: the embedded one has a single connection.
 */
export async function changeRoom<Wanted extends Action, Result>(
  services: RoomWriting,
  visitor: Visitor,
  action: Wanted,
  decide: (change: Change<Wanted>) => Result | Promise<Result>,
): Promise<Result> {
  const { id } = await findRoom(services, visitor, "known");
  const done = await reviseRoom(services, id, (draft, tx) =>
    decide({ draft, tx, access: admit(services, draft.base, visitor, action) }),
  );
  if (!done) throw await missingRoom(services, visitor);
  return done.result;
}
