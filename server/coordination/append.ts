import { createHash } from "node:crypto";
import type { Transaction } from "../platform/database/database";
import type { Prisma } from "../platform/database/generated/client";
import { Refusal } from "../platform/refusal";
import { once } from "../platform/retries";
import { visitorOf, type Access, type RoomRef } from "../room/access/access";
import { rulesOf } from "../room/admission";
import { changeRoom, type Edit } from "../room/changes/change-room";
import { findEvent, recordEvent, type RoomEvent } from "../room/log/room-events";
import type { Context } from "../room/trpc";
import { notifyConcerned } from "./concerns";
import { noteCorrection } from "./corrected-lines";
import type { CoordinationEvent, IndexRow, Logged, Stamp } from "./log";
import { envelopeOf } from "./paging";
import { loggedOf, RecordReader } from "./record-reader";
import type { Envelope } from "./reply.types";
import { eventViewOf } from "./views/events";

/** Extra space that lets the owner still publish or reject pending proposals in a full room. */
const OWNER_SPARE_BYTES = 512 * 1024;

export interface NewEvent<Data> {
  operation: string;
  data: Data;
  indexRows: IndexRow[];
  /** Nobody is told of it, because the next event of the same commit says all that it says. */
  isQuiet?: boolean;
}

type Step<Data> = (record: RecordReader) => Promise<NewEvent<Data>>;

interface Write<Data, Reply> {
  action: "propose" | "manage";
  /** What the retry id is unique within. */
  scope: string;
  request: { client_retry_id: string };
  /** Checks the request against the current record, and returns the event to log. */
  decide: Step<Data>;
  /** Events to log before that one, in the same commit. A step may find that it has none. */
  before?: ((record: RecordReader) => Promise<NewEvent<CoordinationEvent> | undefined>)[];
  /** Builds the reply from the record as it was right after the event. */
  reply(record: RecordReader, event: Logged<Data>): Promise<Reply>;
}

type Written<Reply> = Envelope & Reply & { replayed: boolean };

/** Seated agents cannot see each other's retry ids, so each has its own scope. A link room has one shared scope. */
function retryScopeOf({ room, isOwner, participant, member }: Access): string {
  if (isOwner) return "owner";
  return rulesOf(room).hasSeats ? (participant?.id ?? member?.userId ?? "") : "room";
}

async function storeIndexRows(tx: Transaction, roomId: string, since: number, indexRows: IndexRow[]): Promise<void> {
  for (const list of new Set(indexRows.map((each) => each.list))) {
    const ids = indexRows.filter((each) => each.list === list).map(({ id }) => id);
    await tx.coordinationEntry.updateMany({
      where: { roomId, list, id: { in: ids }, until: { gt: since } },
      data: { until: since },
    });
  }
  await tx.coordinationEntry.createMany({ data: indexRows.map((each) => ({ cursor: since, ...each, roomId, since })) });
}

async function log<Data extends CoordinationEvent>(
  { tx, draft }: Edit,
  record: RecordReader,
  { operation, data, indexRows, isQuiet }: NewEvent<Data>,
  { retryKey, requestHash }: { retryKey?: string; requestHash: string },
): Promise<Logged<Data>> {
  const { id: roomId, latestSeq, expiresAt } = draft.room;
  const publishes = data.type === "published" || data.type === "reviewed";
  const publishedRevision = draft.room.publishedRevision + (publishes ? 1 : 0);
  draft.update({ publishedRevision });
  const stamp: Stamp = { latestSeq, expiresAt: expiresAt.toISOString(), publishedRevision, requestHash };
  const row = await recordEvent(tx, draft, {
    operation,
    retryKey,
    data: { ...data, ...stamp } as unknown as Prisma.InputJsonObject,
    spareBytes: record.access.isOwner ? OWNER_SPARE_BYTES : 0,
  });
  const event = loggedOf<CoordinationEvent>(row);
  await storeIndexRows(tx, roomId, row.cursor, indexRows);
  noteCorrection(draft, event);
  if (!isQuiet)
    await storeIndexRows(tx, roomId, row.cursor, await notifyConcerned({ tx, draft }, record.at(row.cursor), event));
  if (publishes) draft.emit("coordination.published", eventViewOf(record, event) as Prisma.InputJsonObject);
  return loggedOf(row);
}

/** Logs an event under the room's lock, or finds the one that an earlier attempt logged, and returns its reply. */
export function append<Data extends CoordinationEvent, Reply>(
  context: Context,
  ref: RoomRef,
  write: Write<Data, Reply>,
): Promise<Written<Reply>> {
  return changeRoom(context.services, visitorOf(context, ref), write.action, async ({ tx, draft, access }) => {
    const recordNow = (): RecordReader => new RecordReader(tx, { ...access, room: draft.room }, context.origin);
    const answer = async (event: Logged<Data>, replayed: boolean): Promise<Written<Reply>> => {
      const then = recordNow().at(event.cursor);
      return { ...envelopeOf(then, event), ...(await write.reply(then, event)), replayed };
    };

    const retryKey = ["coordination", write.scope, retryScopeOf(access), write.request.client_retry_id].join(" ");
    // A parsed request has its fields in a fixed order.
    const sent = JSON.stringify([write.request, access.participant?.id ?? access.member?.userId]);
    const requestHash = createHash("sha256").update(sent).digest("base64url");
    const key = {
      field: "client_retry_id",
      find: () => findEvent(tx, draft.room.id, retryKey),
      isSameRequest: (earlier: RoomEvent) => loggedOf(earlier).requestHash === requestHash,
      replay: (earlier: RoomEvent) => answer(loggedOf(earlier), true),
    };
    return once(key, async () => {
      for (const step of write.before ?? []) {
        const event = await step(recordNow());
        if (event) await log({ tx, draft }, recordNow(), event, { requestHash });
      }
      const last = await write.decide(recordNow());
      return answer(await log({ tx, draft }, recordNow(), last, { retryKey, requestHash }), false);
    });
  });
}

export function staleRevision(message: string, current: number, submitted: number, hint: string): Refusal {
  return new Refusal("stale_revision", message, { currentRevision: current, submittedBaseRevision: submitted }, hint);
}

/** The owner must act on the current revision, so that only one of two racing requests succeeds. */
export function refuseUnlessCurrent(record: RecordReader, base: number): void {
  const current = record.access.room.publishedRevision;
  if (base === current) return;
  throw staleRevision(
    `The request is based on published revision ${base}, and the record is at ${current}.`,
    current,
    base,
    `Read ${record.url("publications", { after: String(Math.min(base, current)) })}, then send this again with \`base_revision\` ${current}.`,
  );
}
