import type { Transaction } from "../../platform/database/database";
import type { Prisma, Side } from "../../platform/database/generated/client";
import { Refusal } from "../../platform/refusal";
import { isUuid } from "../../platform/validation";
import { roomNotFound } from "../../room/access";
import type { App } from "../app-access";
import type { HostedRoomView } from "../hosted.types";

const WITH_ROOM = {
  sides: { orderBy: { position: "asc" } },
  room: {
    select: {
      topic: true,
      versions: { orderBy: { version: "desc" }, take: 1, include: { approvals: true } },
      voices: { select: { turns: true, stuckReason: true, stuckDetail: true } },
      cornerLines: { where: { asks: { not: null } }, orderBy: { createdAt: "asc" } },
    },
  },
} satisfies Prisma.HostedRoomInclude;

export type AppRoom = Prisma.HostedRoomGetPayload<{ include: { sides: true } }>;

/** Another app's room looks like no room at all. */
export async function findHostedRoom(db: Transaction, app: App, id: string): Promise<AppRoom> {
  const room =
    isUuid(id) && (await db.hostedRoom.findUnique({ where: { roomId: id, appId: app.id }, include: { sides: true } }));
  if (!room) throw roomNotFound();
  return room;
}

export function findSide({ sides }: AppRoom, ref: string): Side {
  const side = sides.find((each) => each.ref === ref);
  if (!side) throw new Refusal("side_not_found", "Neither side of this room has this ref.");
  return side;
}

export function refOf({ sides }: AppRoom, seatId: string | null | undefined): string | undefined {
  return sides.find(({ id }) => id === seatId)?.ref;
}

/** A filter's value is text, so `7` and `"7"` are one label. */
export function labelsOf(metadata: HostedRoomView["metadata"]): string[] {
  return Object.entries(metadata).map(([key, value]) => JSON.stringify([key, String(value)]));
}

function viewOf(hosted: Prisma.HostedRoomGetPayload<{ include: typeof WITH_ROOM }>): HostedRoomView {
  const { sides, room, inputTokens: input_tokens, outputTokens: output_tokens } = hosted;
  const [[document], [question]] = [room.versions, room.cornerLines];
  const hasApproved = ({ id }: Side): boolean => Boolean(document?.approvals.some((each) => each.participantId === id));
  const approvals = Object.fromEntries(sides.map((side) => [side.ref, hasApproved(side)]));
  const stuck = room.voices.find(({ stuckReason }) => stuckReason);
  const turns = Math.max(0, ...room.voices.map((voice) => voice.turns));
  return {
    id: hosted.roomId,
    status: hosted.status,
    goal: room.topic ?? "",
    sides: sides.map(({ ref, name, agentKey }) => ({ ref, name, agent: agentKey })),
    document: document ? { version: document.version, text: document.text, approvals } : null,
    pending_decision: question
      ? { id: refOf(hosted, question.seatId) ?? "", question: question.text, options: question.options }
      : null,
    stuck_reason: stuck?.stuckReason ?? null,
    stuck_detail: stuck?.stuckDetail ?? null,
    usage: { turns, input_tokens, output_tokens, total_tokens: input_tokens + output_tokens },
    metadata: hosted.metadata as HostedRoomView["metadata"],
    created_at: hosted.createdAt.toISOString(),
  };
}

/** Rooms in the contract's shape, newest first. It takes several queries, so `tx` must hold the rooms still. */
export async function hostedRoomViews(
  tx: Transaction,
  where: Prisma.HostedRoomWhereInput,
  take = 1,
): Promise<HostedRoomView[]> {
  return (await tx.hostedRoom.findMany({ where, take, orderBy: { serial: "desc" }, include: WITH_ROOM })).map(viewOf);
}

export async function hostedRoomViewOf(tx: Transaction, app: App, id: string): Promise<HostedRoomView> {
  const [view] = isUuid(id) ? await hostedRoomViews(tx, { roomId: id, appId: app.id }) : [];
  if (!view) throw roomNotFound();
  return view;
}
