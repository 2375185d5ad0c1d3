import type { Transaction } from "../platform/database/database";
import { Refusal } from "../platform/refusal";
import type { Change } from "../room/change-room";
import { expires, type Room } from "../room/room-state";
import { recordRetention } from "./retention-history";

const DAY_SECONDS = 86_400;

/** A full window from now, so that no change erases a quiet room on the spot. */
function expiringAfter(ttlSeconds: number, now: Date): Partial<Room> {
  const expiresAt = new Date(+now + ttlSeconds * 1000);
  return { ttlSeconds, expiresAt, sweepAt: expiresAt };
}

export function windowColumnsOf(days: number | null, now: Date): Partial<Room> {
  return days === null ? { sweepAt: null } : expiringAfter(days * DAY_SECONDS, now);
}

/** Undefined if the organization leaves its rooms' retention as it finds it. */
export async function defaultWindowOf(db: Transaction, organizationId: string): Promise<number | null | undefined> {
  const { keepsRooms, windowDays } = await db.organization.findUniqueOrThrow({ where: { id: organizationId } });
  return keepsRooms ? null : (windowDays ?? undefined);
}

export async function setWindow(change: Change<"manage">, days: number | null): Promise<void> {
  const { draft } = change;
  const { room } = draft;
  if (!room.organizationId) {
    throw new Refusal("invalid_request", "Only an organization sets a room's window. Claim the room first.");
  }
  if (days === (expires(room) ? room.ttlSeconds / DAY_SECONDS : null)) return;
  draft.update(windowColumnsOf(days, draft.now));
  await recordRetention(change, days === null ? "retention.disabled" : "retention.window_set");
}

export async function switchExpiry(change: Change<"manage">, enabled: boolean): Promise<void> {
  const { draft } = change;
  const { room } = draft;
  if (enabled === expires(room)) return;
  if (room.admission === "link" && !room.organizationId) {
    throw new Refusal("invalid_request", "A guest's link room always expires. Extend it, or claim it.", {
      field: "enabled",
    });
  }
  draft.update(enabled ? expiringAfter(room.ttlSeconds, draft.now) : { sweepAt: null });
  await recordRetention(change, enabled ? "retention.enabled" : "retention.disabled");
}
