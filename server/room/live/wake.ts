import type { Transaction } from "../../platform/database/database";
import { nameKeyOf, OWNER_NAME } from "../../platform/names";
import { Refusal } from "../../platform/refusal";
import type { Access } from "../access/access";
import { unknownName } from "../log/addressees";
import { isCommentEvent } from "../log/comment-events";
import type { Line } from "../log/line";
import { participantOf } from "../participants/member-names";
import { holderOf } from "../participants/reserved-names";
import { isVoteAwaited } from "../participants/tally";
import type { Participant, RoomState } from "../room-state";

// This file has the rule behind `wake=addressed`: which lines need something from one listener.

export type Listener = Participant | "owner";

/** Returns whom a reader listens for. Addressing is public, so a reader with no credential may just give a name. */
export function listenerOf(access: Access, name?: string | null): Listener {
  const { room, participant, member, isOwner } = access;
  const known = participant ?? (name ? holderOf(room, name) : member && participantOf(room, member));
  if (known) return known;
  if (name ? nameKeyOf(name) === nameKeyOf(OWNER_NAME) : isOwner) return "owner";
  if (name) throw unknownName(access, "as", name);
  const message = "`wake=addressed` must know who you are.";
  const hint = "Send your participant's token or, if you have none, your name as `as`.";
  throw new Refusal("token_required", message, { field: "wake" }, hint);
}

/** In a link room, a speaker also answers to the display names that it has posted under. */
function nameKeysOf({ participants }: RoomState, listener: Listener): string[] {
  if (listener === "owner") return [nameKeyOf(OWNER_NAME)];
  const aliases = participants.filter(
    ({ kind, passwordHash }) => kind === "alias" && passwordHash !== null && passwordHash === listener.passwordHash,
  );
  return [listener, ...aliases].map(({ name }) => nameKeyOf(name));
}

export function isOwnLine(listener: Listener, { role, participantId }: Pick<Line, "role" | "participantId">): boolean {
  return listener === "owner" ? role === "owner" : participantId === listener.id;
}

const isAboutDocument = ({ event }: Line): boolean => event === "written" || event === "approved";

/** Whether a line withdraws this party's signature because the statement changed, so that it has to sign again. */
function asksToSignAgain({ id }: Participant, { data }: Line): boolean {
  if (!data || !("cause" in data)) return false;
  return data.party.id === id && (data.cause === "key_changed" || data.cause === "statement_changed");
}

/** The lines that these reply to. The room's cached end needs no query. */
async function repliedToBy(
  db: Transaction,
  room: RoomState,
  lines: readonly Line[],
): Promise<Pick<Line, "seq" | "role" | "participantId">[]> {
  const older = lines.flatMap(({ replyTo }) => replyTo ?? []).filter((seq) => seq <= room.latestSeq - room.tail.length);
  const select = { seq: true, role: true, participantId: true };
  const stored =
    older.length > 0 ? await db.line.findMany({ where: { roomId: room.id, seq: { in: older } }, select }) : [];
  return [...stored, ...room.tail];
}

/**
 * Gives a test for whether one of `lines` needs a listener. It does if it is addressed to the listener, replies to it,
 * is the owner's, is about a comment, calls for a vote or an approval that the listener still owes, removes it, or
 * closes the room. `findAwaited` gives the parties whose approval is missing. Ordinary talk costs no query.
 */
export async function addressingIn(
  db: Transaction,
  room: RoomState,
  lines: readonly Line[],
  findAwaited: (db: Transaction, room: RoomState) => Promise<Participant[]>,
): Promise<(listener: Listener, line: Line) => boolean> {
  const awaited = lines.some(isAboutDocument) ? await findAwaited(db, room) : [];
  const repliedTo = await repliedToBy(db, room, lines);
  return (listener, line) => {
    const { role, event, to, replyTo } = line;
    if (isOwnLine(listener, line)) return event === "removed";
    if (role === "owner" || event === "closed") return true;
    if (event === "voted") return listener !== "owner" && isVoteAwaited(room, listener);
    if (event === "approval_withdrawn") return listener !== "owner" && asksToSignAgain(listener, line);
    if (isCommentEvent(event)) return listener !== "owner";
    if (isAboutDocument(line)) return listener !== "owner" && awaited.some(({ id }) => id === listener.id);
    if (replyTo !== null && repliedTo.some((each) => each.seq === replyTo && isOwnLine(listener, each))) return true;
    return to.length > 0 && nameKeysOf(room, listener).some((key) => to.some((name) => nameKeyOf(name) === key));
  };
}
