import { withFilesAt } from "../log/attachments";
import type { Line } from "../log/line";
import type { RoomState } from "../room-state";
import type { Access } from "./access";

/** Finds an id in any letter case, with or without its hyphens. */
const patternOfId = (id: string): RegExp => new RegExp(id.replaceAll("-", "-?"), "gi");

export type Ids = Pick<RoomState, "id" | "watchId"> & Partial<Pick<RoomState, "firstWatchId">>;

/**
 * Replaces the room's id wherever it stands with its first watch id, so that a certified transcript never changes.
 * A file's `url` is in no digest and must work, so that gets the present one.
 */
export function masked<Value>({ id, watchId, firstWatchId }: Ids, value: Value): Value {
  const roomId = patternOfId(id);
  const json = JSON.stringify(value);
  if (json.search(roomId) === -1) return value;
  return JSON.parse(json, (key, part: unknown) =>
    typeof part === "string" ? part.replace(roomId, key === "url" ? watchId : (firstWatchId ?? watchId)) : part,
  ) as Value;
}

/** Hides the room's id from a watcher, in any JSON data. Everything that a read returns must pass through here. */
export function shownTo<Value>({ room, watching }: Access, value: Value): Value {
  return watching ? masked(room, value) : value;
}

const maskedLines = new WeakMap<Line, Line>();

/** `shownTo` for lines. It masks each line once for all viewers, and gives files their whole URLs. */
export function linesShownTo({ room, watching }: Access, stored: readonly Line[], origin: string): readonly Line[] {
  const lines = stored.some(({ files }) => files) ? stored.map((line) => withFilesAt(origin, line)) : stored;
  if (!watching) return lines;
  return lines.map((line) => {
    const shown = maskedLines.get(line) ?? masked(room, line);
    maskedLines.set(line, shown);
    return shown;
  });
}
