import { awaitedIn } from "../documents/parties";
import type { Transaction } from "../platform/database/database";
import { outcomeOf } from "../room/outcome";
import type { Participant, RoomState } from "../room/room-state";
import { TEST_EVENT } from "../webhooks/event-types";
import { agreementIn } from "../webhooks/note";
import { NOTICES } from "./kinds";

async function whatIsAsked(db: Transaction, room: RoomState, seat: Participant): Promise<string | null> {
  if (room.closedAt) return null;
  const question = await db.cornerLine.findFirst({
    where: { roomId: room.id, seatId: seat.id, asks: { not: null } },
    select: { asks: true },
  });
  if (question && question.asks !== "approval") return "Your agent has a question for you.";
  const isAwaited = question ?? (seat.voice === "person" && (await awaitedIn(db, room)).includes(seat));
  return isAwaited ? `Version ${room.documentVersion} of the document waits for your approval.` : null;
}

async function isStuck(db: Transaction, { id: roomId, admission }: RoomState, seat: Participant): Promise<boolean> {
  const team = admission === "app" ? { roomId } : { seatId: seat.id };
  return (await db.hostedVoice.count({ where: { ...team, stuckReason: { not: null } } })) > 0;
}

/** What a notice says as things stand, or null if that has passed. It reads no brief and no corner's text. */
export async function wordsForNotice(
  db: Transaction,
  room: RoomState,
  seat: Participant,
  type: string,
): Promise<string | null> {
  const { agreedBy, agreedVersion } = outcomeOf(room);
  switch (type) {
    case NOTICES.asked:
      return whatIsAsked(db, room, seat);
    case NOTICES.stuck:
      if (!(await isStuck(db, room, seat))) return null;
      return `The talks are stuck${seat.voice === "hosted" ? ": your agent has stopped, and waits for you" : ""}.`;
    case NOTICES.agreed:
      return agreementIn(agreedBy, agreedVersion);
    case NOTICES.closed:
      return `The room has closed. ${agreementIn(agreedBy, agreedVersion)}`;
    case TEST_EVENT:
      return "This is a test. You will be told here when you are needed.";
    default:
      return null;
  }
}
