import { ASKED } from "../agents/corner";
import { STUCK } from "../agents/voices";
import { awaitedIn } from "../documents/parties";
import type { Edit } from "../room/changes/change-room";
import type { RoomDraft } from "../room/changes/room-draft";
import { DEADLINE_NEAR } from "../room/deadline";
import type { LineEvent } from "../room/log/line-events";
import { isVoteAwaited } from "../room/participants/tally";
import { seatWithId, type Participant } from "../room/room-state";
import type { CommitHook } from "../room/services";
import { NOTICES } from "./kinds";
import { queueNotice } from "./queue-notice";

const NOTIFYING_EVENTS = [ASKED, STUCK, DEADLINE_NEAR, "document.written", "document.approved"];

/** Returns the seats that were left or got a new page link. Their channels belonged to the previous holder. */
function endedSeatIds({ base, room, participantChanges }: RoomDraft): string[] {
  if (room.linksRevokedAt && !base.linksRevokedAt) return room.participants.map(({ id }) => id);
  return [...participantChanges].flatMap(([id, changes]) => (changes.leftAt || "seatKeyHash" in changes ? id : []));
}

/** Returns the notice that goes to every seat. The notice of a closing mentions any agreement, so one is enough. */
function newsForAll({ base, room }: RoomDraft): string | null {
  if (room.closedAt && !base.closedAt) return NOTICES.closed;
  return room.agreedVersion !== base.agreedVersion ? NOTICES.agreed : null;
}

const records = ({ lines }: RoomDraft, event: LineEvent): boolean => lines.some(({ line }) => line.event === event);

const hasNews = (draft: RoomDraft): boolean =>
  newsForAll(draft) !== null ||
  records(draft, "voted") ||
  records(draft, "joined") ||
  records(draft, "commented") ||
  records(draft, "comment_replied") ||
  draft.events.some(({ type }) => NOTIFYING_EVENTS.includes(type));

/** Returns the people to ask for approval directly, because they speak for themselves and have no agent to ask them. */
async function askedByDocument({ tx, draft }: Edit): Promise<Participant[]> {
  const written = draft.lines.findLast(({ line }) => line.event === "written")?.line;
  if (!written && !records(draft, "approved")) return [];
  const awaited = await awaitedIn(tx, draft.room);
  const isLast = awaited.length === 1 && records(draft, "approved");
  return awaited.filter(({ id, voice }) => voice === "person" && (isLast || (written && written.participantId !== id)));
}

/** Returns the seats whose people must read a new comment themselves, because no agent of theirs will. */
async function toldOfComments({ tx, draft }: Edit): Promise<string[]> {
  const said = draft.lines.find(({ line }) => line.event === "commented" || line.event === "comment_replied")?.line;
  if (!said) return [];
  const where = { roomId: draft.room.id, bargains: true };
  const bargainers = (await tx.hostedVoice.findMany({ where, select: { seatId: true } })).map(({ seatId }) => seatId);
  return draft.room.participants
    .filter(({ id, voice }) => voice === "person" || (voice === "hosted" && bargainers.includes(id)))
    .flatMap(({ id }) => (id === said.participantId ? [] : id));
}

async function queueNotices(edit: Edit): Promise<void> {
  const { tx, draft } = edit;
  const endpoints = await tx.webhookEndpoint.findMany({
    where: { seat: { roomId: draft.room.id }, roomId: null, disabledAt: null, awaitsCode: false },
    select: { id: true, seatId: true },
  });
  if (endpoints.length === 0) return;
  const [forAll, toApprove, toRead] = [newsForAll(draft), await askedByDocument(edit), await toldOfComments(edit)];
  for (const { id, seatId } of endpoints) {
    const happenedToSeat = (event: string): boolean =>
      draft.events.some(({ type, data }) => type === event && data.seatId === seatId);
    if (happenedToSeat(ASKED) || toApprove.some((seat) => seat.id === seatId))
      await queueNotice(edit, id, NOTICES.asked);
    if (toRead.includes(String(seatId))) await queueNotice(edit, id, NOTICES.comments);
    if (happenedToSeat(STUCK)) await queueNotice(edit, id, NOTICES.stuck);
    if (records(draft, "joined")) await queueNotice(edit, id, NOTICES.arrived);
    if (records(draft, "voted") && isVoteAwaited(draft.room, seatWithId(draft.room, String(seatId))))
      await queueNotice(edit, id, NOTICES.vote);
    if (draft.events.some(({ type }) => type === DEADLINE_NEAR)) await queueNotice(edit, id, NOTICES.deadline);
    if (forAll) await queueNotice(edit, id, forAll);
  }
}

/** Queues notices for the seats' people. A plain post never triggers it. */
export const noticesHook: CommitHook = {
  concerns: (draft) => hasNews(draft) || endedSeatIds(draft).length > 0,
  async run(tx, draft) {
    const ended = endedSeatIds(draft);
    if (ended.length > 0) await tx.webhookEndpoint.deleteMany({ where: { seatId: { in: ended } } });
    if (hasNews(draft)) await queueNotices({ tx, draft });
  },
};
