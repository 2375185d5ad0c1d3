import type { CommentView } from "../../comments/comment.types";
import { readComments } from "../../comments/read-comments";
import { authorNameOf } from "../../documents/parties";
import { requireVersion } from "../../documents/versions";
import type { Transaction } from "../../platform/database/database";
import { type RoomState } from "../../room/room-state";
import type { Step } from "./authorship";
import type { History } from "./write-word";

function suggestionsIn(comments: CommentView[]): Step["suggestions"] {
  return comments.flatMap(({ author, createdAt: date, place }) =>
    place ? [{ author, date, range: [place.start, place.end] }] : [],
  );
}

/** Reads the versions from one to another. Each has a query of its own, so that no query holds up other rooms. */
export async function readHistory(
  db: Transaction,
  room: RoomState,
  { from, to, comments }: { from: number; to: number; comments: CommentView[] },
): Promise<History> {
  const [oldest, newest] = [Math.min(from, to), Math.max(from, to)];
  const { text: fromText } = from === 0 ? { text: "" } : await requireVersion(db, room, from);
  const first = oldest === from ? fromText : (await requireVersion(db, room, oldest)).text;
  const steps: Step[] = [];
  for (let version = oldest + 1; version <= newest; version++) {
    const { text, authorId, createdAt } = await requireVersion(db, room, version);
    if (text === (steps.at(-1)?.text ?? first)) continue;
    const ids = comments.filter(({ acceptedIn }) => acceptedIn === version).map(({ id }) => id);
    const accepted = ids.length > 0 ? await readComments(db, room, { ids, version: version - 1 }) : [];
    const author = authorNameOf(room, authorId);
    steps.push({ text, author, date: createdAt.toISOString(), suggestions: suggestionsIn(accepted) });
  }
  return { first, steps, isBackwards: from > to };
}
