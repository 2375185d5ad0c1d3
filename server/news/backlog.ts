import { openPointsFor } from "../comments/open-points";
import { correctLines } from "../coordination/corrected-lines";
import { awaitedIn } from "../documents/parties";
import { OWNER_NAME } from "../platform/names";
import { visitorOf, type Access } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import { shownTo } from "../room/access/watch-mask";
import { isOwnLine, listenerOf, type Listener } from "../room/live/wake";
import type { Line } from "../room/log/line";
import { refuseIfAhead } from "../room/log/read-lines";
import { isVoteAwaited } from "../room/participants/tally";
import type { Uses } from "../room/services";
import type { Context } from "../room/trpc";
import { pagesOf } from "./find-lines";
import type { BacklogInput } from "./news.inputs";
import type { Backlog } from "./news.types";
import { linesFor } from "./wait-for-lines";

const NEWEST_FOR_ME = 3;
const EXCERPT_CHARACTERS = 80;

function excerptOf(content: string): string {
  const characters = Array.from(content);
  return characters.length > EXCERPT_CHARACTERS ? `${characters.slice(0, EXCERPT_CHARACTERS).join("")}…` : content;
}

/** Counts a listener's unread lines, and says what waits on it. The result stays small however long the room is. */
export async function backlogOf(
  services: Uses<"db">,
  access: Access,
  listener: Listener,
  cursor: number,
): Promise<Backlog> {
  const { room } = access;
  const { db } = services;
  let [unreadCount, lineCount] = [0, 0];
  let newest: Line[] = [];
  for await (const page of pagesOf(db, room, { after: cursor, through: room.latestSeq })) {
    const forMe = await linesFor(services, room, listener, page);
    unreadCount += page.filter((line) => !isOwnLine(listener, line)).length;
    lineCount += forMe.length;
    newest = [...newest, ...forMe].slice(-NEWEST_FOR_ME);
  }
  const seat = listener !== "owner" && !listener.leftAt && !room.closedAt ? listener : null;
  const owesApproval = seat && (await awaitedIn(db.prisma, room)).some(({ id }) => id === seat.id);
  const lines = shownTo(access, await correctLines(db, access, newest)).map(
    ({ seq, role, displayName, content, corrections }) => ({
      seq,
      role,
      from: displayName,
      excerpt: excerptOf(content),
      corrected: corrections && (true as const),
    }),
  );
  const vote = seat !== null && isVoteAwaited(room, seat);
  const { openComments, documentVersion } = room;
  const points =
    seat && openComments > 0
      ? { openComments, comments: shownTo(access, await openPointsFor(db.prisma, room, seat.id)) }
      : {};
  const approval = owesApproval ? documentVersion : null;
  return { unreadCount, waitingOnMe: { lineCount, lines, approval, ...points, vote } };
}

/** The backlog for a reader who gives its own cursor or only a name. It reveals nothing that the log does not. */
export async function findBacklog(
  context: Context,
  { as, since, ...ref }: BacklogInput,
): Promise<Backlog & { name: string; cursor: number; latestSeq: number }> {
  const { services } = context;
  const access = await openRoom(services, visitorOf(context, ref), "read");
  const { latestSeq } = access.room;
  const listener = listenerOf(access, as);
  const cursor = since ?? (listener === "owner" ? 0 : Math.min(services.presence.of(listener).cursor, latestSeq));
  refuseIfAhead(access.room, cursor);
  const name = listener === "owner" ? OWNER_NAME : shownTo(access, listener.name);
  return { name, cursor, latestSeq, ...(await backlogOf(services, access, listener, cursor)) };
}
