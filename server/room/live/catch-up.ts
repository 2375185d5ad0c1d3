import type { Database, Statement } from "../../platform/database/database";
import { LOG_COLUMN_NAMES, LOG_COLUMNS } from "../changes/room-draft";
import { readLines } from "../log/read-lines";
import { TAIL_LENGTH, type RoomState } from "../room-state";

/** A room's last known state, and the version up to which other instances have only added lines to it. */
export interface Outdated {
  state: RoomState;
  version: number;
}

type LogColumns = Pick<RoomState, keyof typeof LOG_COLUMNS>;

const TIMES = new Set<string>(LOG_COLUMN_NAMES.filter((name) => LOG_COLUMNS[name] === "timestamptz"));

const READ_LOG_COLUMNS: Statement = {
  name: "read_log_columns",
  text: `SELECT row_to_json(room)::text FROM (SELECT "${LOG_COLUMN_NAMES.join('", "')}" FROM "Room" WHERE id = $1) AS room`,
};

const revived = (name: string, value: unknown): unknown =>
  TIMES.has(name) && typeof value === "string" ? new Date(value) : value;

/** Updates a room after another instance's posts, by reading only what posts change. Returns null if more may have. */
export async function catchUp(
  db: Database,
  roomId: string,
  outdated: () => Outdated | undefined,
): Promise<RoomState | null> {
  const [json] = await db.run(READ_LOG_COLUMNS, [roomId]);
  // This is asked after the query, because more announcements may have come during it.
  const { state, version } = outdated() ?? {};
  if (!json || !state) return null;
  const columns = JSON.parse(json, revived) as LogColumns;
  if (columns.version !== version) return null;
  const room = Object.assign({}, state, columns, { tail: [] });
  const after = Math.max(state.latestSeq, room.latestSeq - TAIL_LENGTH);
  const lines = await readLines(db, room, { after, limit: TAIL_LENGTH });
  return Object.assign(room, { tail: [...state.tail, ...lines].slice(-TAIL_LENGTH) });
}
