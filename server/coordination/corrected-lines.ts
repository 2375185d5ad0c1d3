import { LRUCache } from "lru-cache";
import type { Database } from "../platform/database/database";
import type { Access } from "../room/access";
import type { Line } from "../room/line";
import type { RoomDraft } from "../room/room-draft";
import { shownTo } from "../room/watch-mask";
import type { Happening, Published } from "./log";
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
export async function correctLines<Each extends Pick<Line, "id" | "corrections">>(
  db: Database,
  access: Access,
  lines: readonly Each[],
): Promise<readonly Each[]> {
  const { room } = access;
  const record = new RecordReader(db.prisma, access, "");
  const key = `${room.id} ${room.publishedRevision}`;
  const corrected = known.get(key) ?? (await correctedIn(record));
  known.set(key, corrected);

  const cursorsOf = ({ id }: Each): number[] => corrected.get(id) ?? [];
  const correctionAt = await record.events<Published<"claim.correction">>(lines.flatMap(cursorsOf));
  return lines.map((line) =>
    corrected.has(line.id)
      ? { ...line, corrections: shownTo(access, cursorsOf(line).map(correctionAt).map(briefOf)) }
      : line,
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

/** A message's correction gives the search index new words, and that of a link room's first message marks its name. */
export function noteCorrection(draft: RoomDraft, event: Happening): void {
  if (event.type !== "published" || event.proposal.kind !== "claim.correction") return;
  const { outcome } = event as Published<"claim.correction">;
  if (!outcome) return;
  const { admission, organizationId } = draft.room;
  if (organizationId) draft.update({ unsearched: true });
  if (admission === "link" && outcome.targetSeq === 1) draft.update({ nameCorrected: true });
}
