import { randomUUID } from "node:crypto";
import type { Transaction } from "../../platform/database/database";
import type { Prisma } from "../../platform/database/generated/client";
import { Refusal } from "../../platform/refusal";
import type { Keyring } from "../../platform/secrets/keyring";
import { newToken } from "../../platform/secrets/tokens";
import { recordAudit, type Actor } from "./audit";
import { changeOrganization, onceFor, type SignedIn } from "./change-organization";
import { ORGANIZATION_LIMITS } from "./limits";
import type { TokenInput, TokenRef } from "./organization.inputs";
import type { TokenView } from "./organization.types";
import { requireAtLeast, requireRole } from "./permissions";
import { managerOf, rolesManagedBy, type Scope } from "./roles";

const DAY_MS = 86_400_000;

interface TokenRequest {
  organizationId: string;
  userId: string;
  actor: Actor;
  name: string;
  scopes: readonly Scope[];
  /** Null for a token that does not expire. */
  expiresInDays: number | null;
}

/** Only its hash is kept, so the token is shown this once. */
export async function issueToken(
  tx: Transaction,
  keyring: Keyring,
  { actor, scopes, expiresInDays, ...holder }: TokenRequest,
): Promise<{ tokenId: string; token: string }> {
  const [id, token, createdAt] = [randomUUID(), newToken("organization"), new Date()];
  const expiresAt = expiresInDays === null ? null : new Date(+createdAt + expiresInDays * DAY_MS);
  await tx.accessToken.createMany({
    data: { ...holder, id, tokenHash: keyring.hash(token), scopes: [...new Set(scopes)], createdAt, expiresAt },
  });
  await recordAudit(tx, { organizationId: holder.organizationId, actor, action: "token.created", detail: holder.name });
  return { tokenId: id, token };
}

/** Creates a token for the caller. Whatever its scopes, it can never do more than their role allows. */
export function createToken(context: SignedIn, input: TokenInput): Promise<{ tokenId: string; token: string }> {
  const { services, account } = context;
  const { organizationId, name, scopes, expiresInDays } = input;
  const holder = { organizationId, userId: account.userId };
  return changeOrganization(context, { organizationId, least: "member" }, ({ tx }) =>
    onceFor(context, tx, ["access token", input], async () => {
      const limit = ORGANIZATION_LIMITS.tokensPerMember;
      if ((await tx.accessToken.count({ where: holder })) >= limit) {
        throw new Refusal("too_many_tokens", `A person may have ${limit} tokens in an organization.`);
      }
      return issueToken(tx, services.keyring, { ...holder, name, scopes, expiresInDays, actor: account });
    }),
  );
}

const HOLDER = { membership: { select: { role: true, user: { select: { name: true } } } } } as const;

/** The caller's tokens and those of the people whom the caller manages, newest first. */
export async function listTokens({ services, account }: SignedIn, organizationId: string): Promise<TokenView[]> {
  const managed = rolesManagedBy(requireRole(account, organizationId, "member"));
  const tokens = await services.db.prisma.accessToken.findMany({
    where: { organizationId, OR: [{ userId: account.userId }, { membership: { role: { in: managed } } }] },
    orderBy: { createdAt: "desc" },
    include: HOLDER,
  });
  return tokens.map(({ id, name, scopes, userId, membership, createdAt, expiresAt, lastUsedAt }) => ({
    tokenId: id,
    name,
    scopes,
    holder: { name: membership.user.name, role: membership.role, isYou: userId === account.userId },
    createdAt: createdAt.toISOString(),
    expiresAt: expiresAt?.toISOString() ?? null,
    isExpired: expiresAt !== null && +expiresAt <= Date.now(),
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
  }));
}

async function findToken(
  db: Transaction,
  where: Prisma.AccessTokenWhereInput,
): Promise<Prisma.AccessTokenGetPayload<{ include: typeof HOLDER }>> {
  const token = await db.accessToken.findFirst({ where, include: HOLDER });
  if (!token) throw new Refusal("token_not_found", "The organization has no such token. It may have been revoked.");
  return token;
}

export async function revokeToken(context: SignedIn, { organizationId, tokenId }: TokenRef): Promise<void> {
  const { services, account } = context;
  requireRole(account, organizationId, "member");
  const where = { organizationId, id: tokenId };
  const { userId } = await findToken(services.db.prisma, where);
  await changeOrganization(context, { organizationId, least: "member", affectedUserId: userId }, async (change) => {
    const { name, membership } = await findToken(change.tx, where);
    const isOwn = userId === account.userId;
    if (!isOwn) requireAtLeast(change.role, managerOf(membership.role));
    await change.tx.accessToken.deleteMany({ where });
    await change.audit("token.revoked", isOwn ? name : `${name} (held by ${membership.user.name})`);
  });
}
