import type { Database } from "../../platform/database/database";
import { nameKeyOf, OWNER_NAME } from "../../platform/names";
import { Refusal } from "../../platform/refusal";
import type { Access } from "../access/access";
import { unknownName } from "../log/addressees";
import type { Line } from "../log/line";
import { participantOf } from "../participants/member-names";
import { holderOf } from "../participants/reserved-names";
import { isVoteAwaited } from "../participants/tally";
import type { Participant, RoomState } from "../room-state";
import type { Uses } from "../services";

// The rule behind `wake=addressed`: which lines ask something of one listener.

export type Listener = Participant | "owner";

/** Whom a reader listens for. Addressing is public, so a reader with no credential may just give a name. */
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

/** Which of the lines at these sequences are the listener's. */
async function ownAmong(db: Database, room: RoomState, listener: Listener, seqs: number[]): Promise<Set<number>> {
  const older = seqs.filter((seq) => seq <= room.latestSeq - room.tail.length);
  const select = { seq: true, role: true, participantId: true };
  const stored =
    older.length > 0 ? await db.prisma.line.findMany({ where: { roomId: room.id, seq: { in: older } }, select }) : [];
  return new Set([...stored, ...room.tail].filter((line) => isOwnLine(listener, line)).map(({ seq }) => seq));
}

/** The part of the rule that needs no query: all of it but replies and approvals. */
export function callsOn(room: RoomState, listener: Listener, line: Line): boolean {
  const { role, event, to } = line;
  if (isOwnLine(listener, line)) return event === "removed";
  if (role === "owner" || event === "closed") return true;
  if (event === "voted") return listener !== "owner" && isVoteAwaited(room, listener);
  return to.length > 0 && nameKeysOf(room, listener).some((key) => to.some((name) => nameKeyOf(name) === key));
}

const isAboutDocument = ({ event }: Line): boolean => event === "written" || event === "approved";

/**
 * The lines that are to the listener, reply to one of its own, are the owner's words, call for a vote or an approval
 * that it still owes, remove it, or close the room. Ordinary talk costs no query.
 */
export async function linesFor(
  { db, features }: Uses<"db" | "features">,
  room: RoomState,
  listener: Listener,
  lines: readonly Line[],
): Promise<Line[]> {
  const news = lines.filter((line) => !isOwnLine(listener, line));
  const repliedTo = news.flatMap(({ replyTo }) => replyTo ?? []);
  const own = repliedTo.length > 0 ? await ownAmong(db, room, listener, repliedTo) : undefined;
  const owesApproval =
    listener !== "owner" && news.some(isAboutDocument) && (await features.awaitsApprovalOf(db, room, listener));
  const needsAnswer = (line: Line): boolean | undefined =>
    isAboutDocument(line) ? owesApproval : line.replyTo !== null && own?.has(line.replyTo);
  return lines.filter((line) => callsOn(room, listener, line) || (!isOwnLine(listener, line) && needsAnswer(line)));
}

/** Whether these lines end a wait with `wake=addressed`. The seat's corner ends it too: see `hasCornerNews`. */
export async function wakes(...question: Parameters<typeof linesFor>): Promise<boolean> {
  return (await linesFor(...question)).length > 0;
}
