import { LRUCache } from "lru-cache";
import type { Database } from "../platform/database/database";
import type { Access } from "../room/access";
import type { Line } from "../room/line";
import { shownTo } from "../room/watch-mask";
import type { Published } from "./log";
import { RecordReader } from "./record-reader";
import { briefOf } from "./views/standing-corrections";

type CursorsByMessage = Map<string | null, number[]>;

/** Which messages are corrected changes only with a publication, so a read that meets none makes no query. */
const known = new LRUCache<string, CursorsByMessage>({ maxSize: 100_000, sizeCalculation: ({ size }) => size + 10 });

async function correctedIn(record: RecordReader): Promise<CursorsByMessage> {
  const corrected: CursorsByMessage = new Map();
  for (const { parent, cursor } of await record.rows("correction", { status: "message" })) {
    corrected.set(parent, [...(corrected.get(parent) ?? []), cursor]);
  }
  return corrected;
}

/** The same lines, each with its published corrections. */
export async function correctLines(db: Database, access: Access, lines: readonly Line[]): Promise<readonly Line[]> {
  const { room } = access;
  const record = new RecordReader(db.prisma, access, "");
  const key = `${room.id} ${room.publishedRevision}`;
  const corrected = known.get(key) ?? (await correctedIn(record));
  known.set(key, corrected);

  const cursorsOf = ({ id }: Line): number[] => corrected.get(id) ?? [];
  const correctionAt = await record.events<Published<"claim.correction">>(lines.flatMap(cursorsOf));
  return lines.map((line) =>
    corrected.has(line.id)
      ? { ...line, corrections: shownTo(access, cursorsOf(line).map(correctionAt).map(briefOf)) }
      : line,
  );
}
