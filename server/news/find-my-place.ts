import { cornerAfter } from "../agents/corner";
import { hasCornerNews } from "../agents/corner-news";
import { concernsOf } from "../coordination/concerns";
import { visitorOf } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import { messageViewOf } from "../room/log/line";
import { readLines, REPLY_BYTES, type Range } from "../room/log/read-lines";
import { namesPerson } from "../room/participants/who-signs";
import { participantViewOf, roomViewOf } from "../room/room-view";
import type { Context } from "../room/trpc";
import { signingPeopleFor } from "../signers/signing-people";
import { backlogOf } from "./backlog";
import { linesAsShown } from "./gather-news";
import type { MyPlaceInput } from "./news.inputs";
import type { MyPlace } from "./news.types";

const UNREAD_LINES = 100;
/** Of a backlog that is too long to send whole, only the start is sent. `last` or a search serves its reader better. */
const BEGINNING_LINES = 1;

function unreadRange(after: number, latestSeq: number, limit: number | undefined): Range {
  if (limit !== undefined) return { after, limit, maxBytes: REPLY_BYTES };
  return latestSeq - after <= UNREAD_LINES
    ? { after, limit: UNREAD_LINES, maxBytes: REPLY_BYTES }
    : { after, limit: BEGINNING_LINES };
}

/** Returns all that an agent needs to carry on with only its token. It moves no cursor, so asking twice is safe. */
export async function findMyPlace(context: Context, { limit, ...ref }: MyPlaceInput): Promise<MyPlace> {
  const { services } = context;
  const access = await openRoom(services, visitorOf(context, ref), "identify");
  const { room, participant } = access;
  const cursor = Math.min(services.presence.of(participant).cursor, room.latestSeq);
  const stored = await readLines(services.db, room, unreadRange(cursor, room.latestSeq, limit));
  const lines = await linesAsShown(context, access, stored);
  const nextSince = lines.at(-1)?.seq ?? cursor;
  const view = roomViewOf(services.presence, access);
  const backlog = await backlogOf(services, access, participant, cursor);
  const open = room.eventCursor > 0 ? await concernsOf(services.db, access, context.origin, participant, "open") : [];
  return {
    participantId: participant.id,
    displayName: participant.name,
    participant: participantViewOf(services.presence, participant),
    room: view,
    cursor,
    ...backlog,
    unread: lines.filter((line) => line.participantId !== participant.id).map(messageViewOf),
    nextSince,
    hasMore: nextSince < room.latestSeq,
    // The corner is sent from its start, because an agent that has lost its place has lost its instructions too.
    corner: hasCornerNews(access, 0) ? await cornerAfter(services.db, participant, 0, "person") : undefined,
    coordination: open.length > 0 ? open : undefined,
    whoSigns: room.participants.some(namesPerson) ? signingPeopleFor(room, participant) : undefined,
    pendingVote: backlog.waitingOnMe.vote ? view.closeVote : null,
  };
}
