import type { Transaction } from "../platform/database/database";
import { Refusal } from "../platform/refusal";
import type { RoomState } from "../room/room-state";
import { summaryOf } from "./parties";
import { diffBetween, type Compared } from "./unified-diff";
import { requireVersion, type StoredVersion } from "./versions";

/** A longer diff is left out of a refusal. */
const REFUSAL_DIFF_CHARACTERS = 20_000;

const comparable = (room: RoomState, stored: StoredVersion): Compared => ({
  ...summaryOf(room, stored),
  text: stored.text,
});

/** Version 0 is the empty text before the first. */
export async function diffTo(db: Transaction, room: RoomState, from: number, to: StoredVersion): Promise<string> {
  const earlier = from === 0 ? null : comparable(room, await requireVersion(db, room, from));
  return diffBetween(earlier, comparable(room, to));
}

/** Refuses to edit or approve a version that has been replaced. The refusal includes a diff of what changed. */
export async function refuseUnlessCurrent(db: Transaction, room: RoomState, version: number): Promise<void> {
  const currentVersion = room.documentVersion;
  if (version === currentVersion) return;
  const diff =
    version < currentVersion
      ? await diffTo(db, room, version, await requireVersion(db, room, currentVersion))
      : undefined;
  const isLong = diff !== undefined && diff.length > REFUSAL_DIFF_CHARACTERS;
  const message = `The document is at version ${currentVersion}, not ${version}.${isLong ? " Much has changed: read it again." : ""}`;
  throw new Refusal("stale_version", message, { currentVersion, diff: isLong ? undefined : diff });
}
