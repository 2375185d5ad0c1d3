import { createHash } from "node:crypto";
import type { Transaction } from "../../platform/database/database";
import type { AuditKind } from "./audit-kinds";

/** An account, or the operator, who has no address. */
export interface Actor {
  name: string;
  email: string | null;
}

export const OPERATOR: Actor = { name: "The server's operator", email: null };

export interface Audited {
  organizationId: string;
  actor: Actor;
  /** Such as `room.claimed` or `member.removed`. */
  action: `${AuditKind}.${string}`;
  /** A few words about the action. Never use a room's name or text, which must be erased with the room. */
  detail?: string;
  roomId?: string;
}

const MARK_LENGTH = 6;

/** A short hash that shows which entries are about the same room, without revealing the room's id. */
export function roomMarkOf(roomId: string): string {
  return createHash("sha256").update(roomId).digest("hex").slice(0, MARK_LENGTH);
}

/** Call it in the transaction that makes the change. */
export async function recordAudit(tx: Transaction, { actor, ...entry }: Audited): Promise<void> {
  const roomMark = entry.roomId && roomMarkOf(entry.roomId);
  await tx.auditEntry.createMany({
    data: { ...entry, roomMark, actorName: actor.name, actorEmail: actor.email, createdAt: new Date() },
  });
}
