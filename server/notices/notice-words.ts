import { isHosted } from "../agents/voices";
import { unansweredBy } from "../comments/open-points";
import { awaitedIn } from "../documents/parties";
import type { Transaction } from "../platform/database/database";
import { quoted, quotedList } from "../platform/names";
import { describeTimeLeft } from "../room/deadline";
import { isVoteAwaited, tallyOf } from "../room/participants/tally";
import { presentIn, type Participant, type RoomState } from "../room/room-state";
import { TEST_EVENT } from "../webhooks/event-types";
import { agreementIn } from "../webhooks/note";
import { NOTICES } from "./kinds";

async function whatIsAsked(db: Transaction, room: RoomState, seat: Participant): Promise<string | null> {
  if (room.closedAt) return null;
  const open = await db.cornerLine.findMany({
    where: { roomId: room.id, seatId: seat.id, asks: { not: null } },
    select: { asks: true },
  });
  const isAwaited =
    open.some(({ asks }) => asks === "approval") ||
    (seat.voice === "person" && (await awaitedIn(db, room)).includes(seat));
  const sentences = [
    open.some(({ asks }) => asks === "held_limit") && "Your agent was stopped, and needs your decision.",
    open.some(({ asks }) => asks !== "approval" && asks !== "held_limit") && "Your agent has a question for you.",
    isAwaited && `Version ${room.documentVersion} of the document waits for your approval.`,
  ];
  return sentences.filter(Boolean).join(" ") || null;
}

async function commentsWaiting(db: Transaction, room: RoomState, seat: Participant): Promise<string | null> {
  const count = room.closedAt ? 0 : await db.comment.count({ where: unansweredBy(room, seat.id) });
  if (count === 0) return null;
  return `${count === 1 ? "A comment on the document waits" : `${count} comments on the document wait`} for your answer.`;
}

function whoHasVoted(room: RoomState, seat: Participant): string | null {
  if (!isVoteAwaited(room, seat)) return null;
  return `${quotedList(tallyOf(room).voters)} voted to close the room. It closes once everyone has voted.`;
}

function whoHasArrived(room: RoomState, seat: Participant): string | null {
  const newest = presentIn(room).findLast(({ position, seatKeyHash }) => position > seat.position && seatKeyHash);
  return newest && !room.closedAt ? `${quoted(newest.name)} has taken a seat.` : null;
}

/** Nobody needs to hurry once the newest version is agreed. */
function deadlineWarning({ deadline, closedAt, agreedVersion, documentVersion }: RoomState): string | null {
  if (!deadline || closedAt || agreedVersion === documentVersion) return null;
  return `The room closes ${describeTimeLeft(+deadline - Date.now())}. Nothing can be approved after that.`;
}

async function isStuck(db: Transaction, room: RoomState, seat: Participant): Promise<boolean> {
  const team = seat.kind === "side" ? { roomId: room.id } : { seatId: seat.id };
  return (await db.hostedVoice.count({ where: { ...team, stuckReason: { not: null } } })) > 0;
}

/** Writes a notice from the room's current state, or returns null if it is out of date. It reads no private text. */
export async function wordsForNotice(
  db: Transaction,
  room: RoomState,
  seat: Participant,
  type: string,
): Promise<string | null> {
  const { agreedBy, agreedVersion } = room;
  switch (type) {
    case NOTICES.asked:
      return whatIsAsked(db, room, seat);
    case NOTICES.comments:
      return commentsWaiting(db, room, seat);
    case NOTICES.stuck:
      if (!(await isStuck(db, room, seat))) return null;
      return `The talks are stuck${isHosted(seat) ? ": your agent has stopped, and waits for you" : ""}.`;
    case NOTICES.vote:
      return whoHasVoted(room, seat);
    case NOTICES.arrived:
      return whoHasArrived(room, seat);
    case NOTICES.deadline:
      return deadlineWarning(room);
    case NOTICES.agreed:
      return agreementIn(agreedBy, agreedVersion);
    case NOTICES.closed:
      return `The room has closed${room.closedReason === "deadline" ? " at its deadline" : ""}. ${agreementIn(agreedBy, agreedVersion)}`;
    case TEST_EVENT:
      return "This is a test. You will be told here when you are needed.";
    default:
      return null;
  }
}
