import { requireVersion } from "../../documents/versions";
import type { Transaction } from "../../platform/database/database";
import type { Comment } from "../../platform/database/generated/client";
import type { Edit } from "../../room/changes/change-room";
import type { CommitHook } from "../../room/services";
import type { Place } from "../comment.types";
import { Follower } from "./follow";

// Each version stores where the open comments stand in it, worked out from the version before. So a read needs one row,
// and a write one comparison, however many versions lie between a comment and the text.

/** Places by the comment's `seq`. Null stands for words that are gone. */
export type Places = Map<number, Place | null>;

const CONTEXT_CHARACTERS = 40;
const GONE = -1;
export const PLACE_BYTES = 12;

export async function placesIn(db: Transaction, roomId: string, version: number): Promise<Places | null> {
  const row = await db.commentPlaces.findUnique({ where: { roomId_version: { roomId, version } } });
  if (!row) return null;
  const places: Places = new Map();
  for (let at = 0; at < row.places.length; at += 3) {
    const [seq = 0, start = GONE, end = GONE] = row.places.slice(at, at + 3);
    places.set(seq, start === GONE ? null : { start, end });
  }
  return places;
}

export async function storePlaces({ tx, draft }: Edit, version: number, given: Places): Promise<void> {
  const roomId = draft.room.id;
  const places = [...given].flatMap(([seq, place]) => [seq, place?.start ?? GONE, place?.end ?? GONE]);
  const where = { roomId_version: { roomId, version } };
  await tx.commentPlaces.upsert({
    where,
    create: { roomId, version, places },
    update: { places },
    select: { version: true },
  });
}

/** The words around a quotation in its line. They let a comment find its words again if a later version restores them. */
export function contextOf(text: string, { start, end }: Place): Pick<Comment, "before" | "after"> {
  const before = text.slice(Math.max(0, start - CONTEXT_CHARACTERS), start);
  const after = text.slice(end, end + CONTEXT_CHARACTERS);
  return {
    before: before.replace(/^[^]*[\r\n]\S*|^[\uDC00-\uDFFF]/, ""),
    after: after.replace(/[\r\n][^]*|[\uD800-\uDBFF]$/, ""),
  };
}

function restoredPlace(from: string, to: string, comment: Pick<Comment, "before" | "quote" | "after">): Place | null {
  const { before, quote, after } = comment;
  const passage = before + quote + after;
  const at = to.indexOf(passage);
  if (at === -1 || to.includes(passage, at + 1) || from.includes(passage)) return null;
  return { start: at + before.length, end: at + before.length + quote.length };
}

/** Returns the open comments' places in a version, and first works them out if this change wrote that version. */
export async function followTo(edit: Edit, version: number): Promise<Places> {
  const { tx, draft } = edit;
  const { room, base } = draft;
  const stored = room.commentLines > 0 ? await placesIn(tx, room.id, version) : null;
  if (stored || room.openComments === 0 || version <= base.documentVersion) return stored ?? new Map();

  const earlier = await followTo(edit, version - 1);
  const [from, to] = [await requireVersion(tx, room, version - 1), await requireVersion(tx, room, version)];
  const follower = from.text === to.text ? null : new Follower(from.text, to.text);
  const open = await tx.comment.findMany({
    where: { roomId: room.id, status: "open" },
    select: { seq: true, before: true, quote: true, after: true },
    orderBy: { seq: "asc" },
  });
  const places: Places = new Map();
  for (const comment of open) {
    const place = earlier.get(comment.seq) ?? null;
    if (!follower) places.set(comment.seq, place);
    else places.set(comment.seq, place ? follower.follow(place) : restoredPlace(from.text, to.text, comment));
  }
  await storePlaces(edit, version, places);
  return places;
}

/** Carries the open comments over to each new version. A room without any pays nothing. */
export const commentPlacesHook: CommitHook = {
  concerns: ({ room, base }) => room.openComments > 0 && room.documentVersion > base.documentVersion,
  async run(tx, draft) {
    await followTo({ tx, draft }, draft.room.documentVersion);
  },
};
