import { randomUUID } from "node:crypto";
import type { Transaction } from "../../platform/database/database";
import type { Prisma } from "../../platform/database/generated/client";
import { Refusal } from "../../platform/refusal";
import type { Keyring } from "../../platform/secrets/keyring";
import { newToken } from "../../platform/secrets/tokens";
import { recordAudit, type Actor } from "./audit";
import { changeOrganization, lockOrganization, onceFor, type SignedIn } from "./change-organization";
import { ORGANIZATION_LIMITS } from "./limits";
import { addMember } from "./memberships";
import type { InvitationInput, InvitationRef } from "./organization.inputs";
import type { InvitationOffer, InvitationView } from "./organization.types";
import { requireAtLeast, requireRole } from "./permissions";
import { managerOf, type Role } from "./roles";

const DAY_MS = 86_400_000;
const INVITER = { select: { user: { select: { name: true } } } } as const;

const labelOf = ({ role, note }: { role: Role; note?: string | null }): string => (note ? `${role} (${note})` : role);

function liveWith(keyring: Keyring, token: string): Prisma.InvitationWhereInput {
  return {
    tokenHash: keyring.hash(token.trim()),
    expiresAt: { gt: new Date() },
    inviter: { user: { suspendedAt: null } },
  };
}

export function deadInvitation(): Refusal {
  return new Refusal("invalid_invitation", "This invitation has been used, has expired or was withdrawn.");
}

/** Only its hash is kept, so the link is shown this once. */
export function createInvitation(
  context: SignedIn,
  input: InvitationInput,
): Promise<{ invitationId: string; url: string }> {
  const { organizationId, role, note } = input;
  const { openInvitations, invitationDays } = ORGANIZATION_LIMITS;
  return changeOrganization(context, { organizationId, least: managerOf(role) }, ({ tx, audit }) =>
    onceFor(context, tx, ["invitation", input], async () => {
      const [invitationId, token, createdAt] = [randomUUID(), newToken("invitation"), new Date()];
      await tx.invitation.deleteMany({ where: { organizationId, expiresAt: { lte: createdAt } } });
      if ((await tx.invitation.count({ where: { organizationId } })) >= openInvitations) {
        throw new Refusal("too_many_invitations", `An organization may have ${openInvitations} open invitations.`);
      }
      await tx.invitation.createMany({
        data: {
          organizationId,
          role,
          note,
          id: invitationId,
          inviterId: context.account.userId,
          tokenHash: context.services.keyring.hash(token),
          createdAt,
          expiresAt: new Date(+createdAt + invitationDays * DAY_MS),
        },
      });
      await audit("invitation.created", labelOf(input));
      return { invitationId, url: `${context.origin}/invite/${token}` };
    }),
  );
}

/** Null unless the invitation can still be used. */
export async function findInvitation(
  db: Transaction,
  keyring: Keyring,
  token: string,
): Promise<InvitationOffer | null> {
  const found = await db.invitation.findFirst({
    where: liveWith(keyring, token),
    include: { organization: { select: { name: true } }, inviter: INVITER },
  });
  if (!found) return null;
  const { organizationId, organization, inviter, role, expiresAt } = found;
  const names = { organizationName: organization.name, inviterName: inviter.user.name };
  return { organizationId, ...names, role, expiresAt: expiresAt.toISOString() };
}

/** Someone who is already a member keeps their role, and the invitation stays usable by its intended recipient. */
export async function acceptInvitation(
  tx: Transaction,
  keyring: Keyring,
  { token, userId, actor }: { token: string; userId: string; actor: Actor },
): Promise<{ organizationId: string; role: Role }> {
  const offer = await findInvitation(tx, keyring, token);
  if (!offer) throw deadInvitation();
  const { organizationId, role, inviterName } = offer;
  await lockOrganization(tx, organizationId);
  const membership = await tx.membership.findFirst({ where: { organizationId, userId } });
  if (membership) {
    await tx.membership.updateMany({ where: { organizationId, userId }, data: { chosenAt: new Date() } });
    return { organizationId, role: membership.role };
  }
  // While this call waited for the lock, another may have used the invitation or demoted its inviter.
  const { count } = await tx.invitation.deleteMany({ where: liveWith(keyring, token) });
  if (count === 0) throw deadInvitation();
  await addMember(tx, { organizationId, userId, role });
  const detail = `${role}, invited by ${inviterName}`;
  await recordAudit(tx, { organizationId, actor, action: "member.joined", detail });
  return { organizationId, role };
}

/** Newest first. */
export async function listInvitations(context: SignedIn, organizationId: string): Promise<InvitationView[]> {
  requireRole(context.account, organizationId, "admin");
  const invitations = await context.services.db.prisma.invitation.findMany({
    where: { organizationId, expiresAt: { gt: new Date() } },
    orderBy: { createdAt: "desc" },
    include: { inviter: INVITER },
  });
  return invitations.map(({ id, role, note, inviter, expiresAt }) => ({
    invitationId: id,
    role,
    note,
    inviterName: inviter.user.name,
    expiresAt: expiresAt.toISOString(),
  }));
}

export function withdrawInvitation(context: SignedIn, { organizationId, invitationId }: InvitationRef): Promise<void> {
  return changeOrganization(context, { organizationId, least: "admin" }, async ({ tx, role, audit }) => {
    const where = { organizationId, id: invitationId };
    const invitation = await tx.invitation.findFirst({ where });
    if (!invitation) throw new Refusal("invitation_not_found", "This invitation was used or withdrawn already.");
    requireAtLeast(role, managerOf(invitation.role));
    await tx.invitation.deleteMany({ where });
    await audit("invitation.withdrawn", labelOf(invitation));
  });
}
