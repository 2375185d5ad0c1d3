import type { Line } from "../log/line";

// This file has the text of the notifications by which instances tell each other of changes to rooms.

/** PostgreSQL refuses a notification of this size or more, and with it the whole commit. */
const REFUSED_BYTES = 8000;

/** The note of a change that only added a line. The line may follow it, as JSON. */
export const ONLY_A_LINE = "+";

export interface Announcement {
  instanceId: string;
  roomId: string;
  /** The room's version after the change. */
  version: number;
  /** Empty if anything in the room may have changed. */
  note: string;
}

export function payloadOf({ instanceId, roomId, version, note }: Announcement): string {
  return `${instanceId} ${roomId} ${version} ${note}`;
}

export function announcementIn(payload: string): Announcement {
  const [instanceId = "", roomId = "", version = ""] = payload.split(" ", 3);
  const note = payload.slice(`${instanceId} ${roomId} ${version} `.length);
  return { instanceId, roomId, version: Number(version), note };
}

/** Adds the line to a payload whose note is `ONLY_A_LINE`, if it fits. */
export function withLine(payload: string, line: Line): string {
  if (line.byteCount >= REFUSED_BYTES) return payload;
  const longer = payload + JSON.stringify(line);
  return Buffer.byteLength(longer) < REFUSED_BYTES ? longer : payload;
}

export function lineIn(note: string): Line | null {
  return note === ONLY_A_LINE ? null : (JSON.parse(note.slice(ONLY_A_LINE.length)) as Line);
}
