import type { CommentStatus, CommentView } from "../../comments/comment.types";
import { readComments } from "../../comments/read-comments";
import type { Transaction } from "../../platform/database/database";
import { jsonBytes } from "../../platform/page-budget";
import type { RoomState } from "../../room/room-state";

/** Hosted agents may write this many entries of one comment in a row. Then they must close it, or leave it to people. */
export const HOSTED_IN_A_ROW = 4;
const NEWEST_CLOSED = 20;
const NEWEST_REPLIES = 6;
/** The comments in one prompt are capped, because another party chooses how many there are. */
const PROMPT_BYTES = 64_000;

interface Said {
  from: "you" | "other_agent";
  author: string;
  text: string;
}

/** A comment as a hosted agent's prompt shows it. */
interface Shown extends Said {
  /** Its line's number, which a model copies more surely than a UUID. */
  id: string;
  status: CommentStatus;
  clause?: string;
  quote: string;
  replacement?: string;
  outdated?: true;
  replies: Said[];
  waits_for_you: boolean;
  may_reply: boolean;
}

export interface ContextComment {
  storedId: string;
  shown: Shown;
}

function contextCommentOf(comment: CommentView, seatId: string): ContextComment {
  const saidOf = ({ authorId, author, text }: CommentView["replies"][number]): Said => ({
    from: authorId === seatId ? "you" : "other_agent",
    author,
    text,
  });
  const { id, seq, status, clause, quote, replacement, outdated, replies } = comment;
  const newest = [comment, ...replies].slice(-HOSTED_IN_A_ROW);
  const shown = {
    id: String(seq),
    status,
    clause: clause ?? undefined,
    quote,
    replacement: replacement ?? undefined,
    outdated: outdated || undefined,
    ...saidOf(comment),
    replies: replies.slice(-NEWEST_REPLIES).map(saidOf),
    waits_for_you: status === "open" && newest.at(-1)?.authorId !== seatId,
    may_reply: newest.filter(({ hosted }) => hosted).length < HOSTED_IN_A_ROW,
  };
  return { storedId: id, shown };
}

/** Returns the open comments and the newest closed ones, with those that wait for the seat first. */
export async function commentsSeenBy(db: Transaction, room: RoomState, seatId: string): Promise<ContextComment[]> {
  const all = (await readComments(db, room)).map((comment) => contextCommentOf(comment, seatId));
  return [
    ...all.filter(({ shown }) => shown.waits_for_you),
    ...all.filter(({ shown }) => shown.status === "open" && !shown.waits_for_you),
    ...all.filter(({ shown }) => shown.status !== "open").slice(-NEWEST_CLOSED),
  ];
}

/** Returns the comments that fit. None is cut, so that no model accepts words that it was not shown. */
export function commentsWithin(comments: ContextComment[], bytes: number): Shown[] {
  let left = Math.min(bytes, PROMPT_BYTES);
  return comments.flatMap(({ shown }) => {
    const size = jsonBytes(shown) + 1;
    if (size > left) return [];
    left -= size;
    return shown;
  });
}

/** Returns what one side has written in the comments. A quotation is the document's words, and so is not counted. */
export function wordsInComments(comments: ContextComment[], by: Said["from"]): string[] {
  return comments.flatMap(({ shown }) => [
    ...[shown, ...shown.replies].filter(({ from }) => from === by).map(({ text }) => text),
    ...(shown.from === by && shown.replacement ? [shown.replacement] : []),
  ]);
}
