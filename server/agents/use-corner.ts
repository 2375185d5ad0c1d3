import type { CornerLine } from "../platform/database/generated/client";
import { withinBudget } from "../platform/page-budget";
import { Refusal } from "../platform/refusal";
import { once, receiptKey } from "../platform/retries";
import { visitorOf, type Access, type RoomRef } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import { changeRoom, type Edit } from "../room/changes/change-room";
import { refuseIfClosed } from "../room/changes/close-room";
import { waitForChange } from "../room/live/follow-room";
import { refuseIfPast } from "../room/log/read-lines";
import type { Participant } from "../room/room-state";
import type { Context } from "../room/trpc";
import { cornerAfter, cornerLineViewOf, refuseIfCornerFull, writeInCorner } from "./corner";
import { cornerStartOf, takeCornerNews, voicedSeatOf } from "./corner-news";
import type { CornerInput, CornerLineView, CornerPage, CornerReply, ReadCornerInput, TellInput } from "./corner.types";
import { answerQuestion, questionFor, tellVoice } from "./instruct";

/** Returns the seat whose corner the caller may use. A reissued token is refused, since the owner has seen it. */
function cornerSeatOf(access: Access): Participant {
  const seat = access.isPerson ? access.participant : voicedSeatOf(access);
  if (seat) return seat;
  throw new Refusal(
    "invalid_token",
    "This token does not open the seat's corner.",
    {},
    "Ask your person for a new one from the seat's page.",
  );
}

export async function readCorner(
  context: Context,
  { since, wait, ...ref }: ReadCornerInput,
  signal?: AbortSignal,
): Promise<CornerPage> {
  const { services } = context;
  const visitor = visitorOf(context, ref);
  const start = await openRoom(services, visitor, "identify");
  refuseIfPast("line of the corner", cornerSeatOf(start).cornerSeq, { since });
  const { access = start, timedOut } = await waitForChange(
    services,
    { visitor, roomId: start.room.id, seconds: wait, signal },
    (now) => cornerSeatOf(now).cornerSeq > since || now.room.closedAt !== null,
  );
  const seat = cornerSeatOf(access);
  const corner = withinBudget(await cornerAfter(services.db, seat, since));
  const nextSince = since + corner.length;
  if (!access.isPerson && !signal?.aborted) services.presence.sentCorner(seat, nextSince);
  return { corner, nextSince, timedOut };
}

/** Writes to a seat's corner under the room's lock. A retry gets the line that the first attempt wrote. */
function writeOnce(
  context: Context,
  action: "post" | "usePage",
  { roomId, idempotencyKey, ...body }: RoomRef & { idempotencyKey?: string | null },
  write: (edit: Edit, seat: Participant) => Promise<CornerLine | null>,
): Promise<CornerLineView | null> {
  const { services } = context;
  return changeRoom(services, visitorOf(context, { roomId }), action, ({ tx, draft, access }) => {
    const seat = cornerSeatOf(access);
    const key = {
      scope: `corner ${action}`,
      holder: seat.id,
      idempotencyKey,
      body,
      about: () => ({ roomId: draft.room.id }),
    };
    return once(receiptKey<CornerLineView | null>(services.keyring, tx, key), async () => {
      refuseIfClosed(draft.room);
      const line = await write({ tx, draft }, seat);
      return line && cornerLineViewOf(line);
    });
  });
}

/** An agent asks or tells its person something, and may wait for the answer. */
export async function askPerson(
  context: Context,
  { waitForReply, cornerSince, replyBytes = Infinity, ...request }: CornerInput,
  signal?: AbortSignal,
): Promise<CornerReply> {
  const { services } = context;
  const visitor = visitorOf(context, request);
  const before = await openRoom(services, visitor, "identify");
  if (before.isPerson) throw new Refusal("invalid_token", "This call takes the seat's token, not its page's key.");
  const posted = (await writeOnce(context, "post", request, async (edit, { id }) => {
    await refuseIfCornerFull(edit.tx, id, "agent");
    const options = [...new Set(request.options)];
    return writeInCorner(edit, id, { role: "agent", text: request.content, options, asks: "agent" });
  })) as CornerLineView;
  // A retry gets the answer to this line again, because the first reply may never have arrived.
  const after = Math.min(cornerStartOf(services.presence, before, cornerSince), posted.seq);
  const { access = before, timedOut } = await waitForChange(
    services,
    { visitor, roomId: before.room.id, seconds: waitForReply ?? 0, signal },
    (now) => cornerSeatOf(now).personSeq > after || now.room.closedAt !== null,
  );
  return { posted, corner: (await takeCornerNews(services, access, after, signal, replyBytes / 2)) ?? [], timedOut };
}

/** The person answers the question on screen, or tells their voice something unasked. */
export async function tellAgent(context: Context, input: TellInput): Promise<void> {
  const { content: choice, answers } = input;
  await writeOnce(context, "usePage", input, async (edit, seat) => {
    if (typeof answers !== "number") return tellVoice(edit, seat, choice);
    await answerQuestion(edit, seat, await questionFor(edit, seat, answers), choice);
    return null;
  });
}
