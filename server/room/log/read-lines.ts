import type { Database, Statement } from "../../platform/database/database";
import { Refusal } from "../../platform/refusal";
import type { RoomState } from "../room-state";
import { attachmentsIn } from "./attachments";
import type { Line } from "./line";

/** A streaming reader holds at most this much of the log at once, so that a stalled one uses little memory. */
export const PART_BYTES = 256 * 1024;
/** A reply that is built whole holds at most this much of the log. Its cursor says where to read on. */
export const REPLY_BYTES = 1024 * 1024;

export interface Range {
  after: number;
  limit: number;
  through?: number;
  /** The range ends with the line that reaches this size. */
  maxBytes?: number;
}

// Plain rows take less than half the time of JSON built by the database, or of rows mapped by Prisma. A column's usual
// value is sent as null, which is the cheapest to send and to parse.
const READ_LINES: Statement = {
  name: "read_lines",
  text: `
    SELECT seq, id, nullif(role, 'participant'), event, "participantId", author, nullif("displayName", author), color,
           content, nullif("semanticType", 'message'), "replyTo", client, "clientMessageId", "byteCount", "createdAt",
           CASE WHEN cardinality("to") > 0 THEN array_to_json("to")::text END, files, data
    FROM "Line" WHERE "roomId" = $1 AND seq > $2 AND seq <= $3
    ORDER BY seq`,
};

type Row = [
  seq: string,
  id: string,
  role: Line["role"] | null,
  event: Line["event"],
  participantId: string | null,
  author: string,
  displayName: string | null,
  color: string,
  content: string,
  semanticType: Line["semanticType"] | null,
  replyTo: string | null,
  client: string | null,
  clientMessageId: string | null,
  byteCount: string,
  createdAt: string,
  to: string | null,
  files: string | null,
  data: string | null,
];

/** Converts the form that every connection uses, such as `2031-06-01 12:00:00.12+00`, to ISO 8601. */
function isoTimeOf(time: string): string {
  return `${time.slice(0, 10)}T${time.slice(11, 19)}.${time.slice(20, -3).padEnd(3, "0")}Z`;
}

function lineOf(row: Row): Line {
  return {
    seq: Number(row[0]),
    id: row[1],
    role: row[2] ?? "participant",
    event: row[3],
    participantId: row[4],
    author: row[5],
    displayName: row[6] ?? row[5],
    color: row[7],
    content: row[8],
    semanticType: row[9] ?? "message",
    replyTo: row[10] === null ? null : Number(row[10]),
    client: row[11],
    clientMessageId: row[12],
    byteCount: Number(row[13]),
    createdAt: isoTimeOf(row[14]),
    to: row[15] === null ? [] : (JSON.parse(row[15]) as string[]),
    files: row[16] === null ? undefined : attachmentsIn(JSON.parse(row[16])),
    data: row[17] === null ? undefined : (JSON.parse(row[17]) as Line["data"]),
  };
}

const LAST_WITHIN_BYTES: Statement = {
  name: "last_within_bytes",
  text: `
    SELECT max(seq)::text FROM (
      SELECT seq, sum("byteCount") OVER (ORDER BY seq) - "byteCount" AS before
      FROM "Line" WHERE "roomId" = $1 AND seq > $2 AND seq <= $3
    ) AS line WHERE before < $4`,
};

export function lastOf({ latestSeq }: RoomState, { after, limit, through = latestSeq }: Range): number {
  return Math.min(through, latestSeq, after + limit);
}

/** Returns the lines from the room's cached end, or null if the range begins before it. */
export function linesInTail(room: RoomState, range: Range): readonly Line[] | null {
  const last = lastOf(room, range);
  if (last <= range.after) return [];
  const beforeTail = room.latestSeq - room.tail.length;
  return range.after < beforeTail ? null : room.tail.slice(range.after - beforeTail, last - beforeTail);
}

/** Lines of the log as it stood in `room`, in order and with no gap. */
export async function readLines(db: Database, room: RoomState, range: Range): Promise<readonly Line[]> {
  const cached = linesInTail(room, range);
  if (cached) return cached;

  const { after, maxBytes } = range;
  let last = lastOf(room, range);
  const bounds = (): string[] => [room.id, String(after), String(last)];
  if (maxBytes && room.byteCount > maxBytes) {
    last = Number((await db.run(LAST_WITHIN_BYTES, [...bounds(), String(maxBytes)]))[0]);
  }
  const rows = await db.rows<Row>(READ_LINES, bounds());
  if (rows.length === 0) throw new Refusal("room_deleted", "This room was erased while it was being read.");
  return rows.map(lineOf);
}

export function refuseIfAhead({ latestSeq }: RoomState, cursor: number): void {
  if (cursor <= latestSeq) return;
  throw new Refusal("cursor_ahead", `Sequence ${cursor} lies past the latest one, ${latestSeq}.`, { latestSeq });
}

export function refuseIfPast(name: string, latest: number, values: Record<string, number | undefined>): void {
  for (const [field, value = 0] of Object.entries(values)) {
    if (value <= latest) continue;
    const message = `\`${field}\` is ${value}, past the latest ${name}, ${latest}.`;
    throw new Refusal("cursor_ahead", message, { field }, `Use ${latest} or less, or leave \`${field}\` out.`);
  }
}
