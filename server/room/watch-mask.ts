import type { Access } from "./access";
import type { Line } from "./line";
import type { RoomState } from "./room-state";

/** Replaces the room's id with its watch id wherever it stands, in any letter case, with or without its hyphens. */
export function masked<Value>({ id, watchId }: Pick<RoomState, "id" | "watchId">, value: Value): Value {
  const roomId = new RegExp(id.replaceAll("-", "-?"), "gi");
  const json = JSON.stringify(value);
  if (json.search(roomId) === -1) return value;
  return JSON.parse(json, (_, part: unknown) =>
    typeof part === "string" ? part.replace(roomId, watchId) : part,
  ) as Value;
}

/** Plain JSON data, as this caller may see it. Everything that a read returns passes through here. */
export function shownTo<Value>({ room, watching }: Access, value: Value): Value {
  return watching ? masked(room, value) : value;
}

const maskedLines = new WeakMap<Line, Line>();

/** `shownTo` for lines, which masks each once however many viewers it goes to. */
export function linesShownTo({ room, watching }: Access, lines: readonly Line[]): readonly Line[] {
  if (!watching) return lines;
  return lines.map((line) => {
    const shown = maskedLines.get(line) ?? masked(room, line);
    maskedLines.set(line, shown);
    return shown;
  });
}
