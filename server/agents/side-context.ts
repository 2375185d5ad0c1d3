import type { Keyring } from "../platform/secrets/keyring";
import type { Services } from "../room/services";
import { otherThan, type HostedRoom, type Side } from "../apps/rooms/hosted-room";
import { linesSeenBy, type SeenLine } from "../apps/rooms/read-messages";

const NEWEST_LINES = 1000;

/** What is a side's alone. It is made when the room opens, so a later change to the template does not reach it. */
interface PrivateCopy {
  instructions: string;
  brief: string;
  secrets: string[];
}

export interface ContextLine extends Pick<SeenLine, "channel" | "text" | "createdAt"> {
  speaker: "you" | "your_side" | "other_agent" | "parlour";
}

/** All that a side's agent knows. The prompt and the privacy check are made from this and nothing else. */
export interface SideContext extends PrivateCopy {
  name: string;
  otherName: string;
  goal: string;
  lines: ContextLine[];
  document: { version: number; text: string; approvedByYourSide: boolean; approvedByOtherSide: boolean } | null;
  otherAgentIsDone: boolean;
  turnsLeft: number;
  mayDisclose: boolean;
  correction: string | null;
}

export function sealCopy(keyring: Keyring, copy: PrivateCopy): string {
  return keyring.seal(JSON.stringify(copy));
}

function speakerOf({ role, sideId }: SeenLine, side: Side): ContextLine["speaker"] {
  if (role === "agent") return sideId === side.id ? "you" : "other_agent";
  return role === "side" ? "your_side" : "parlour";
}

/** The one function that opens a private copy. Its two queries take one side's id, and `room` holds nothing private. */
export async function contextOf({ db, keyring }: Services, room: HostedRoom, side: Side): Promise<SideContext | null> {
  const own = await db.prisma.side.findUnique({ where: { id: side.id }, select: { sealedCopy: true } });
  if (!own) return null;
  const lines = await linesSeenBy(db.prisma, room, side, { limit: NEWEST_LINES, from: "end" });
  const other = otherThan(room, side);
  const document = {
    version: room.documentVersion,
    text: room.documentText,
    approvedByYourSide: room.approvedBy.includes(side.position),
    approvedByOtherSide: room.approvedBy.includes(other.position),
  };
  return {
    ...(JSON.parse(keyring.unseal(own.sealedCopy)) as PrivateCopy),
    name: side.name,
    otherName: other.name,
    goal: room.goal,
    lines: lines.map((line) => ({ ...line, speaker: speakerOf(line, side) })),
    document: document.version > 0 ? document : null,
    otherAgentIsDone: room.doneBy.includes(other.position),
    turnsLeft: room.turnLimit - room.turns,
    mayDisclose: room.mayDisclose,
    correction: room.correction,
  };
}
