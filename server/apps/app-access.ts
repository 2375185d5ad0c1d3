import { z } from "zod";
import { authenticateAgain } from "../accounts/authenticate";
import { requireAtLeast, roleIn } from "../accounts/organizations/permissions";
import type { App } from "../platform/database/generated/client";
import { Refusal } from "../platform/refusal";
import { isUuid } from "../platform/validation";
import { procedure, type Context } from "../room/trpc";
import type { AppHome } from "../webhooks/app-webhook";
import type { AppScope } from "./limits";

export type { App };

/** A key reaches either test data or live data. `keyIsTest` is unset in the dashboard, which sees all rooms. */
export type ActingApp = App & { keyIsTest?: boolean; keyMakerId?: string | null };

/** The context of a call that is allowed to act as an app. */
export type AsApp = Context & { app: ActingApp };

/** Identifies the test or live half of an app, each of which has its own templates, webhook and rooms. */
export function homeOf({ id, keyIsTest = false }: ActingApp): AppHome {
  return { appId: id, isTest: keyIsTest };
}

const LAST_USE_MS = 60_000;

export function appNotFound(): Refusal {
  return new Refusal("app_not_found", "Your organizations have no app with this id.");
}

async function appOfKey({ services: { db, keyring }, token }: Context, scope: AppScope): Promise<ActingApp> {
  if (!token) throw new Refusal("app_key_required", "This call needs an app's key.");
  // A key belongs to the organization, so it stops working only when every member is suspended.
  const app = { organization: { memberships: { some: { user: { suspendedAt: null } } } } };
  const key = await db.prisma.appKey.findUnique({
    where: { keyHash: keyring.hash(token), app },
    include: { app: true },
  });
  if (!key) throw new Refusal("invalid_app_key", "This is not an app's key, or it was revoked.");
  if (!key.scopes.includes(scope)) throw new Refusal("missing_scope", `This key lacks the scope ${scope}.`);
  if (Date.now() - Number(key.lastUsedAt) > LAST_USE_MS) {
    await db.prisma.appKey.updateMany({ where: { id: key.id }, data: { lastUsedAt: new Date() } });
  }
  return { ...key.app, keyIsTest: key.isTest, keyMakerId: key.makerId };
}

/**
 * The one place that decides who may act as an app: its key, within the key's scopes, or a signed-in person of its
 * organization who names it. Members read, and admins also write.
 */
export async function accessApp(context: Context, appId: string | undefined, scope: AppScope): Promise<ActingApp> {
  const { services, account, token } = context;
  if (token || !account || appId === undefined) return appOfKey(context, scope);
  const app = isUuid(appId) ? await services.db.prisma.app.findUnique({ where: { id: appId } }) : null;
  const role = roleIn(account, app?.organizationId ?? null);
  if (!app || !role) throw appNotFound();
  requireAtLeast(role, scope === "rooms:read" ? "member" : "admin");
  return app;
}

/** Only a call with the app's key gets a side's link or token, since those would keep working after a member leaves. */
export function hasAppKey({ app }: AsApp): boolean {
  return app.keyIsTest !== undefined;
}

/** Checks access again during a long poll, because the key may have been revoked or the member removed. */
export async function accessAppAgain(context: AsApp, scope: AppScope): Promise<void> {
  const account = context.account && (await authenticateAgain(context.services, context.account));
  await accessApp({ ...context, account }, context.app.id, scope);
}

// Access is decided before the rest of the input is looked at.
const appWith = (scope: AppScope) =>
  procedure
    .input(z.object({ appId: z.string().optional() }))
    .use(async ({ ctx, input, next }) => next({ ctx: { app: await accessApp(ctx, input.appId, scope) } }));

export const readingApp = appWith("rooms:read");
export const writingApp = appWith("rooms:write");
