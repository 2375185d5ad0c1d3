import { CONCERN_EVENT } from "../coordination/concern.types";
import { awaitedIn } from "../documents/parties";
import type { Prisma, WebhookEndpoint } from "../platform/database/generated/client";
import type { Edit } from "../room/changes/change-room";
import type { RoomDraft } from "../room/changes/room-draft";
import { addressingIn, isOwnLine } from "../room/live/wake";
import { isCommentEvent } from "../room/log/comment-events";
import type { Line } from "../room/log/line";
import { seatWithId, type Participant } from "../room/room-state";
import { CALL_EVENT } from "./event-types";
import type { WebhookEvent } from "./webhook-event";

/** Returns the seats that were left, or whose token or page was replaced. A person taking their link is not counted. */
export function endedSeatIds({ base, room, participantChanges }: RoomDraft): string[] {
  if (room.linksRevokedAt && !base.linksRevokedAt) return room.participants.map(({ id }) => id);
  const ends = (changes: Partial<Participant>): boolean =>
    Boolean(changes.leftAt) || "tokenHash" in changes || ("seatKeyHash" in changes && !changes.linkTakenAt);
  return [...participantChanges].flatMap(([id, changes]) => (ends(changes) ? id : []));
}

/** Returns a function that picks the events for a participant's own endpoint, given those that it subscribes to. */
export async function seatEventsIn(
  edit: Edit,
): Promise<(endpoint: WebhookEndpoint, subscribed: WebhookEvent[]) => WebhookEvent[]> {
  const { room, lines, events, participantChanges } = edit.draft;
  const needs = await addressingIn(
    edit.tx,
    room,
    lines.map(({ line }) => line),
    awaitedIn,
  );
  const isAddressed = (seat: Participant, line: Line): boolean => !isOwnLine(seat, line) && needs(seat, line);
  return ({ seatId, onlyAddressed }, subscribed) => {
    const seat = seatWithId(room, String(seatId));
    const calling = lines.filter(({ line }) => line.role === "system" && isAddressed(seat, line));
    // A hundred comments may come in one change, and one call is enough for all of them.
    const lastComment = calling.findLast(({ line }) => isCommentEvent(line.event));
    const calls: Prisma.InputJsonObject[] = [
      ...calling
        .filter((each) => each === lastComment || !isCommentEvent(each.line.event))
        .map(({ line }) => ({ reason: line.event, sequence: line.seq })),
      ...events
        .filter(({ type, data }) => type === CONCERN_EVENT && data.seatId === seat.id)
        .map(({ data }) => ({ reason: "coordination", coordination: data.concern })),
      // The corner's text is never sent, because only the seat's token may read it.
      ...(participantChanges.get(seat.id)?.personSeq && !seat.tokenIsReissued ? [{ reason: "corner" }] : []),
    ];
    return [
      ...subscribed.filter(({ line }) => !line || (onlyAddressed ? isAddressed(seat, line) : !isOwnLine(seat, line))),
      ...calls.map((data) => ({ type: CALL_EVENT, roomId: room.id, data })),
    ];
  };
}
