import type { Transaction } from "../../platform/database/database";
import type { HostedRoom as Row, Side as SideRow } from "../../platform/database/generated/client";
import { Refusal } from "../../platform/refusal";
import { isUuid } from "../../platform/validation";
import { roomNotFound } from "../../room/access";
import type { App } from "../app-access";
import type { HostedRoomView } from "../hosted.types";

/** All that anyone may know of a side. */
export type Side = Omit<SideRow, "sealedCopy">;
export type HostedRoom = Row & { sides: Side[] };

export const WITH_SIDES = { sides: { omit: { sealedCopy: true }, orderBy: { position: "asc" } } } as const;

export function loadHostedRoom(db: Transaction, roomId: string): Promise<HostedRoom | null> {
  return db.hostedRoom.findUnique({ where: { roomId }, include: WITH_SIDES });
}

/** Another app's room looks like no room at all. */
export async function findHostedRoom(db: Transaction, app: App, id: string): Promise<HostedRoom> {
  const room = isUuid(id) ? await loadHostedRoom(db, id) : null;
  if (room?.appId !== app.id) throw roomNotFound();
  return room;
}

export function findSide({ sides }: HostedRoom, ref: string): Side {
  const side = sides.find((each) => each.ref === ref);
  if (!side) throw new Refusal("side_not_found", "Neither side of this room has this ref.");
  return side;
}

export function sideAt({ sides }: HostedRoom, position: number): Side {
  const side = sides[position];
  if (!side) throw roomNotFound();
  return side;
}

export const otherThan = (room: HostedRoom, { position }: Side): Side => sideAt(room, 1 - position);

export const hasEnded = ({ status }: HostedRoom): boolean => status === "agreed" || status === "closed";

/** A filter's value is text, so `7` and `"7"` are one label. */
export function labelsOf(metadata: HostedRoomView["metadata"]): string[] {
  return Object.entries(metadata).map(([key, value]) => JSON.stringify([key, String(value)]));
}

export function hostedRoomViewOf(room: HostedRoom): HostedRoomView {
  const { sides, question, options, inputTokens, outputTokens } = room;
  const approvals = Object.fromEntries(sides.map(({ ref, position }) => [ref, room.approvedBy.includes(position)]));
  return {
    id: room.roomId,
    status: room.status,
    goal: room.goal,
    sides: sides.map(({ ref, name, agentKey }) => ({ ref, name, agent: agentKey })),
    document: room.documentVersion > 0 ? { version: room.documentVersion, text: room.documentText, approvals } : null,
    pending_decision: question === null ? null : { id: sideAt(room, room.turnOf).ref, question, options },
    stuck_reason: room.stuckReason,
    stuck_detail: room.stuckDetail,
    usage: {
      turns: room.turns,
      input_tokens: inputTokens,
      output_tokens: outputTokens,
      total_tokens: inputTokens + outputTokens,
    },
    metadata: room.metadata as HostedRoomView["metadata"],
    created_at: room.createdAt.toISOString(),
  };
}
