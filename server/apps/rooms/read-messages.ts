import type { Transaction } from "../../platform/database/database";
import { Prisma } from "../../platform/database/generated/client";
import { SYSTEM_NAME } from "../../platform/names";
import type { AsApp } from "../app-access";
import type { MessagesQuery } from "../hosted-requests.types";
import type { HostedMessage, HostedMessagePage } from "../hosted.types";
import { findSide, hasEnded, type HostedRoom, type Side } from "./hosted-room";
import { waitFor } from "./wait-for";

export type SeenLine = Pick<HostedMessage, "id" | "channel" | "role" | "text"> & {
  sideId: string | null;
  createdAt: Date;
};

/**
 * What a side may read: the talks and its own corner. It is one statement, so that it sees every commit whole and a
 * reader's cursor passes nothing that is yet to appear.
 */
export function linesSeenBy(
  db: Transaction,
  { roomId }: HostedRoom,
  side: Side | null,
  { after = new Date(0), limit, from }: { after?: Date; limit: number; from: "start" | "end" },
): Promise<SeenLine[]> {
  return db.$queryRaw`
    SELECT * FROM (
      SELECT id, 'talks' AS channel, CASE role WHEN 'system' THEN 'system' ELSE 'agent' END AS role,
             "participantId" AS "sideId", content AS text, "createdAt"
      FROM "Line" WHERE "roomId" = ${roomId}::uuid AND "createdAt" > ${after}
      UNION ALL
      SELECT id, 'corner', role::text, "sideId", text, "createdAt"
      FROM "CornerLine" WHERE "sideId" = ${side?.id ?? null}::uuid AND "createdAt" > ${after}
      ORDER BY "createdAt" ${Prisma.raw(from === "start" ? "ASC" : "DESC")} LIMIT ${limit}
    ) AS line ORDER BY "createdAt"`;
}

function messageOf({ sides }: HostedRoom, { id, channel, role, sideId, text, createdAt }: SeenLine): HostedMessage {
  const speaker = role === "system" ? undefined : sides.find((side) => side.id === sideId);
  return { id, channel, from: speaker?.ref ?? SYSTEM_NAME, role, text, created_at: createdAt.toISOString() };
}

/** A room that has ended never makes anyone wait. */
export function readMessages(
  context: AsApp,
  { id, side, after, limit, wait }: MessagesQuery & { id: string },
  signal: AbortSignal | undefined,
): Promise<HostedMessagePage> {
  const range = { after: after === undefined ? undefined : new Date(after), limit: limit + 1, from: "start" } as const;
  return waitFor<HostedMessagePage>(context, {
    id,
    seconds: wait,
    signal,
    async look(room) {
      const reader = side === undefined ? null : findSide(room, side);
      const lines = await linesSeenBy(context.services.db.prisma, room, reader, range);
      return { messages: lines.slice(0, limit).map((line) => messageOf(room, line)), has_more: lines.length > limit };
    },
    isEnough: ({ messages }, room) => messages.length > 0 || hasEnded(room),
  });
}
