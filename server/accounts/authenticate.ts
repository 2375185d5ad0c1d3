import { decode } from "next-auth/jwt";
import { cookieOf, type Credentials } from "../platform/credentials";
import type { Prisma } from "../platform/database/generated/client";
import type { Uses } from "../platform/platform";
import { Refusal } from "../platform/refusal";
import { TOKEN_PREFIXES } from "../platform/secrets/tokens";
import type { Role } from "./organizations/roles";
import { SESSION_COOKIE } from "./session-cookie";

/** A token's time of last use is updated at most this often, which saves a write on most calls. */
const LAST_USE_MS = 60_000;

/** The person behind a call, with the memberships and the credential that they had when it was checked. */
export interface Account {
  userId: string;
  name: string;
  email: string;
  /** An operator may use /admin when signed in. It gives no access to rooms. */
  isOperator: boolean;
  /** The organization that the person last chose comes first. An access token lists only its own organization. */
  memberships: { organizationId: string; role: Role }[];
  credential: { kind: "session"; id: string } | { kind: "token"; id: string; scopes: string[] };
  /** When the credential ends, in epoch milliseconds. */
  expiresAt: number;
}

const PERSON = { name: true, email: true, isOperator: true } as const;
const MEMBERSHIP = { organizationId: true, role: true } as const;

export function sessionSecretOf({ keyring }: Uses<"keyring">): string {
  return keyring.derive("session").toString("hex");
}

export function suspension(): Refusal {
  return new Refusal("account_suspended", "This account is suspended.");
}

async function signedInAs({ db }: Uses<"db">, id: string): Promise<Account | null> {
  const memberships = { select: MEMBERSHIP, orderBy: { chosenAt: "desc" } } as const;
  const signIn = await db.prisma.signIn.findUnique({
    where: { id, expiresAt: { gt: new Date() }, user: { suspendedAt: null } },
    include: { user: { select: { ...PERSON, memberships } } },
  });
  if (!signIn) return null;
  return { ...signIn.user, userId: signIn.userId, credential: { kind: "session", id }, expiresAt: +signIn.expiresAt };
}

async function holderOf({ db }: Uses<"db">, where: Prisma.AccessTokenWhereUniqueInput): Promise<Account> {
  const now = new Date();
  const token = await db.prisma.accessToken.findUnique({
    where,
    include: { membership: { select: { ...MEMBERSHIP, user: { select: { ...PERSON, suspendedAt: true } } } } },
  });
  if (!token) throw new Refusal("invalid_access_token", "This access token is unknown, or was revoked.");
  const {
    user: { suspendedAt, ...user },
    ...membership
  } = token.membership;
  if (suspendedAt) throw suspension();
  const { id, userId, scopes, expiresAt, lastUsedAt } = token;
  if (expiresAt && expiresAt <= now) throw new Refusal("invalid_access_token", "This access token has expired.");
  if (!lastUsedAt || +now - +lastUsedAt > LAST_USE_MS) {
    await db.prisma.accessToken.updateMany({ where: { id }, data: { lastUsedAt: now } });
  }
  const credential = { kind: "token", id, scopes } as const;
  return { ...user, userId, memberships: [membership], credential, expiresAt: expiresAt?.getTime() ?? Infinity };
}

/**
 * Finds the person behind a call. The session cookie is ignored if the call has a bearer token, except for the tokens
 * that our own pages send. An invalid or expired cookie counts as none.
 */
export async function authenticate(call: Credentials & { services: Uses<"db" | "keyring"> }): Promise<Account | null> {
  const { services, token } = call;
  if (token?.startsWith(TOKEN_PREFIXES.organization)) {
    return holderOf(services, { tokenHash: services.keyring.hash(token) });
  }
  const isFromPage = !token || token.startsWith(TOKEN_PREFIXES.seatPage) || token.startsWith(TOKEN_PREFIXES.standIn);
  const cookie = isFromPage ? cookieOf(call, SESSION_COOKIE) : undefined;
  if (!cookie) return null;
  const session = await decode({ token: cookie, secret: sessionSecretOf(services) }).catch(() => null);
  return session?.sub ? signedInAs(services, session.sub) : null;
}

/** Checks a credential again, for a call that has been open for a while. */
export function authenticateAgain(services: Uses<"db">, { credential }: Account): Promise<Account | null> {
  return credential.kind === "token" ? holderOf(services, { id: credential.id }) : signedInAs(services, credential.id);
}
