import { LRUCache } from "lru-cache";
import type { Database } from "../platform/database/database";
import type { Access } from "../room/access/access";
import { shownTo } from "../room/access/watch-mask";
import { rulesOf } from "../room/admission";
import type { RoomDraft } from "../room/changes/room-draft";
import type { Line } from "../room/log/line";
import type { RoomState } from "../room/room-state";
import type { CoordinationEvent, Published } from "./log";
import { RecordReader } from "./record-reader";
import { briefOf } from "./views/standing-corrections";

export type Corrected = Pick<Line, "id" | "corrections">;
type CursorsByMessage = Map<string | null, number[]>;

const RECENTLY_CORRECTED = 20;

/** Caches which messages are corrected. That changes only with a publication, so most reads need no query. */
const known = new LRUCache<string, CursorsByMessage>({ maxSize: 100_000, sizeCalculation: ({ size }) => size + 10 });

async function correctedIn(record: RecordReader, { id, publishedRevision }: RoomState): Promise<CursorsByMessage> {
  const key = `${id} ${publishedRevision}`;
  const cached = known.get(key);
  if (cached) return cached;
  const corrected: CursorsByMessage = new Map();
  for (const { parent, cursor } of await record.rows("correction", { status: "message" })) {
    corrected.set(parent, [...(corrected.get(parent) ?? []), cursor]);
  }
  known.set(key, corrected);
  return corrected;
}

/** Adds its published corrections to each line. */
export async function correctLines<Each extends Corrected>(
  db: Database,
  access: Access,
  lines: readonly Each[],
): Promise<readonly Each[]> {
  if (access.room.publishedRevision === 0 || lines.length === 0) return lines;
  const record = new RecordReader(db.prisma, access, "");
  const corrected = await correctedIn(record, access.room);
  const cursorsOf = ({ id }: Each): number[] => corrected.get(id) ?? [];
  const correctionAt = await record.events<Published<"claim.correction">>(lines.flatMap(cursorsOf));
  return lines.map((line) =>
    corrected.has(line.id)
      ? { ...line, corrections: shownTo(access, cursorsOf(line).map(correctionAt).map(briefOf)) }
      : line,
  );
}

/** Returns the most recently corrected messages, for a page that already has their lines. */
export async function recentlyCorrected(db: Database, access: Access): Promise<readonly Corrected[]> {
  if (access.room.publishedRevision === 0) return [];
  const corrected = await correctedIn(new RecordReader(db.prisma, access, ""), access.room);
  const newestFirst = [...corrected].sort(([, one], [, other]) => Math.max(...other) - Math.max(...one));
  return correctLines(
    db,
    access,
    newestFirst.slice(0, RECENTLY_CORRECTED).flatMap(([id]) => (id ? { id } : [])),
  );
}

/** The first correction of a message that was published after an event. */
export async function nextCorrection(
  db: Database,
  access: Access,
  after: number,
): Promise<{ messageId: string; cursor: number } | undefined> {
  const filter = { status: "message", cursor: { gt: after } };
  const [next] = await new RecordReader(db.prisma, access, "").rows("correction", filter, 1);
  return next?.parent ? { messageId: next.parent, cursor: next.cursor } : undefined;
}

/** Marks the room for reindexing after a message is corrected. A link room's first message is also its name. */
export function noteCorrection(draft: RoomDraft, event: CoordinationEvent): void {
  if (event.type !== "published" || event.proposal.kind !== "claim.correction") return;
  const { outcome } = event as Published<"claim.correction">;
  if (!outcome) return;
  if (draft.room.organizationId) draft.update({ unsearched: true });
  if (rulesOf(draft.room).isNamedByFirstMessage && outcome.targetSeq === 1) draft.update({ nameCorrected: true });
}
