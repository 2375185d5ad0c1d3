import { clauseAt, outlineOf } from "../documents/outline/outline";
import { partyNameOf } from "../documents/parties";
import { requireVersion } from "../documents/versions";
import type { Transaction } from "../platform/database/database";
import type { Comment } from "../platform/database/generated/client";
import { visitorOf } from "../room/access/access";
import { readWithRoom } from "../room/access/open-room";
import { shownTo } from "../room/access/watch-mask";
import type { DataOf } from "../room/log/line-events";
import { seatWithId, type RoomState } from "../room/room-state";
import type { Context } from "../room/trpc";
import type { CommentsQuery, ListInput } from "./comment.inputs";
import type { CommentList, CommentView, Place } from "./comment.types";
import { alternativesAmong } from "./places/alternatives";
import { placesIn } from "./places/stored-places";

type Reply = CommentView["replies"][number];

/** A reply's words are stored only in its line. */
async function repliesBySeq(db: Transaction, roomId: string, comments: Comment[]): Promise<Map<number, Reply>> {
  const seqs = comments.flatMap(({ replySeqs }) => replySeqs);
  const select = { seq: true, data: true, createdAt: true };
  const lines = seqs.length > 0 ? await db.line.findMany({ where: { roomId, seq: { in: seqs } }, select }) : [];
  return new Map(
    lines.map(({ seq, data, createdAt }) => {
      const { party, text, hosted } = data as DataOf<"comment_replied">;
      return [seq, { author: party.name, authorId: party.id, hosted, text, seq, createdAt: createdAt.toISOString() }];
    }),
  );
}

/** Returns the comments on a version and on earlier ones, oldest first. They may hold the room's id. */
export async function readComments(
  db: Transaction,
  room: RoomState,
  { status = "all", version = room.documentVersion, ids }: CommentsQuery & { ids?: string[] } = {},
): Promise<CommentView[]> {
  if (room.commentLines === 0) return [];
  const { text } = await requireVersion(db, room, version);
  const ofVersion = { roomId: room.id, version: { lte: version } };
  const wanted = status === "all" ? undefined : status === "outdated" ? "open" : status;
  const where = { ...ofVersion, status: wanted, id: ids && { in: ids } };
  const comments = await db.comment.findMany({ where, orderBy: { seq: "asc" } });
  if (comments.length === 0) return [];

  const [places, replies] = [await placesIn(db, room.id, version), await repliesBySeq(db, room.id, comments)];
  const placeOf = ({ seq, start, end, ...made }: Pick<Comment, "seq" | "start" | "end" | "version">): Place | null =>
    made.version === version ? { start, end } : (places?.get(seq) ?? null);
  const suggestions = await db.comment.findMany({
    where: { ...ofVersion, status: "open", replacement: { not: null } },
    select: { id: true, seq: true, start: true, end: true, version: true },
    orderBy: { seq: "asc" },
  });
  const alternatives = alternativesAmong(suggestions.map((each) => ({ id: each.id, place: placeOf(each) })));
  const outline = outlineOf(text);
  const nameOf = (id: string): string => partyNameOf(room, seatWithId(room, id));

  const views = comments.map((comment): CommentView => {
    const { id, seq, authorId, quote, replacement, closedById, acceptedIn } = comment;
    const place = placeOf(comment);
    return {
      id,
      author: nameOf(authorId),
      authorId,
      hosted: comment.hosted || undefined,
      text: comment.text,
      seq,
      createdAt: comment.createdAt.toISOString(),
      version: comment.version,
      quote,
      replacement,
      status: comment.status,
      outdated: !place && (comment.status === "superseded" || places?.get(seq) === null),
      place,
      clause: place ? (clauseAt(outline, place.start)?.name ?? null) : comment.clause,
      alternatives: alternatives.get(id) ?? [],
      replies: comment.replySeqs.flatMap((each) => replies.get(each) ?? []),
      closedBy: closedById && nameOf(closedById),
      acceptedIn,
    };
  });
  return status === "outdated" ? views.filter(({ outdated }) => outdated) : views;
}

/** Returns the numbers of the versions that were written by accepting suggestions. */
export async function versionsByAccepting(db: Transaction, room: RoomState): Promise<Set<number | null>> {
  const where = { roomId: room.id, status: "accepted" } as const;
  const accepted = room.commentLines > 0 ? await db.comment.findMany({ where, select: { acceptedIn: true } }) : [];
  return new Set(accepted.map(({ acceptedIn }) => acceptedIn));
}

export async function commentListOf(db: Transaction, room: RoomState, query: CommentsQuery): Promise<CommentList> {
  const { openComments, latestSeq, documentVersion } = room;
  if (query.version && query.version > documentVersion) await requireVersion(db, room, query.version);
  const comments = await readComments(db, room, query);
  return { comments, version: query.version ?? documentVersion, openComments, latestSeq };
}

export function listComments(context: Context, { status, version, ...ref }: ListInput): Promise<CommentList> {
  return readWithRoom(context.services, visitorOf(context, ref), async (access, tx) =>
    shownTo(access, await commentListOf(tx, access.room, { status, version })),
  );
}
