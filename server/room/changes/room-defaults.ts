import type { Transaction } from "../../platform/database/database";

interface RoomDefaults {
  /** Null to keep a room for good, and undefined to leave its retention as it is. */
  windowDays: number | null | undefined;
  membersOnly: boolean;
}

/** The settings that an organization gives to each room that it makes or claims. */
export async function roomDefaultsOf(db: Transaction, id: string): Promise<RoomDefaults> {
  const { keepsRooms, windowDays, membersOnly } = await db.organization.findUniqueOrThrow({ where: { id } });
  return { windowDays: keepsRooms ? null : (windowDays ?? undefined), membersOnly };
}
