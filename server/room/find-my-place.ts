import { visitorOf, type RoomRef } from "./access";
import { hasCornerNews } from "./corner-news";
import { messageViewOf } from "./line";
import type { MyPlace } from "./message.types";
import { openRoom } from "./open-room";
import { readLines } from "./read-lines";
import { participantViewOf, roomViewOf } from "./room-view";
import type { Context } from "./trpc";
import { linesShownTo } from "./watch-mask";

const UNREAD_LINES = 100;

/** All that an agent needs to carry on with only its token. The cursor stays where it is, so asking twice is safe. */
export async function findMyPlace(context: Context, ref: RoomRef): Promise<MyPlace> {
  const { services } = context;
  const access = await openRoom(services, visitorOf(context, ref), "identify");
  const { room, participant } = access;
  const cursor = Math.min(services.presence.of(participant).cursor, room.latestSeq);
  const stored = await readLines(services.db, room, { after: cursor, limit: UNREAD_LINES });
  const lines = linesShownTo(access, stored, context.origin);
  const nextSince = lines.at(-1)?.seq ?? cursor;
  const view = roomViewOf(services.presence, access);
  const { votes } = view.closeVote;
  return {
    participantId: participant.id,
    displayName: participant.name,
    participant: participantViewOf(services.presence, participant),
    room: view,
    cursor,
    unread: lines.filter((line) => line.participantId !== participant.id).map(messageViewOf),
    nextSince,
    hasMore: nextSince < room.latestSeq,
    // All of it, since an agent that has lost its place has lost its instructions too.
    corner: hasCornerNews(access, 0)
      ? await services.features.personsWordsAfter(services.db, participant, 0)
      : undefined,
    pendingVote: !room.closedAt && !participant.leftAt && !participant.voted && votes > 0 ? view.closeVote : null,
  };
}
