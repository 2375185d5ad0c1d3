import type { SignedIn } from "./change-organization";
import { ORGANIZATION_LIMITS } from "./limits";
import type { AuditInput } from "./organization.inputs";
import type { AuditPage } from "./organization.types";
import { requireRole } from "./permissions";

/** Newest first. */
export async function readAuditLog(
  context: SignedIn,
  { organizationId, kind, cursor }: AuditInput,
): Promise<AuditPage> {
  requireRole(context.account, organizationId, "admin");
  const size = ORGANIZATION_LIMITS.auditPageEntries;
  const rows = await context.services.db.prisma.auditEntry.findMany({
    where: { organizationId, id: { lte: cursor }, action: kind && { startsWith: `${kind}.` } },
    orderBy: { id: "desc" },
    take: size + 1,
    include: { room: { select: { id: true, name: true } } },
  });
  const entries = rows
    .slice(0, size)
    .map(({ id, actorName, actorEmail, action, detail, room, roomMark, createdAt }) => ({
      entryId: id,
      actor: { name: actorName, email: actorEmail },
      action,
      detail,
      room: room && { roomId: room.id, name: room.name },
      roomMark,
      createdAt: createdAt.toISOString(),
    }));
  return { entries, nextCursor: rows[size]?.id ?? null };
}
