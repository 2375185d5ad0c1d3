import { Refusal } from "../platform/refusal";
import { rulesOf } from "../room/admission";
import type { Change } from "../room/changes/change-room";
import { DAY_SECONDS, expiringAfter, windowColumnsOf } from "../room/changes/expiry";
import { expires } from "../room/room-state";
import { recordRetention } from "./retention-history";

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
  if (rulesOf(room).alwaysExpires && !room.organizationId) {
    throw new Refusal("invalid_request", "A guest's link room always expires. Extend it, or claim it.", {
      field: "enabled",
    });
  }
  draft.update(enabled ? expiringAfter(room.ttlSeconds, draft.now) : { sweepAt: null });
  await recordRetention(change, enabled ? "retention.enabled" : "retention.disabled");
}
