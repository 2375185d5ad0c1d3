import { randomUUID } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { recordAudit, type Actor } from "../accounts/organizations/audit";
import { changeOrganization, onceFor, type SignedIn } from "../accounts/organizations/change-organization";
import { requireRole } from "../accounts/organizations/permissions";
import { isAtLeast } from "../accounts/organizations/roles";
import type { Transaction } from "../platform/database/database";
import { Refusal } from "../platform/refusal";
import { eraseRoom } from "../retention/erase-room";
import { reviseRoom } from "../room/changes/change-room";
import type { App, AsApp } from "./app-access";
import { ownModelOf } from "./app-model";
import type { AppSettingsInput, AppSummary, AppView, NewAppInput } from "./app.types";
import { changeApp } from "./change-app";
import type { Retriable } from "./hosted-requests.types";
import { tokensThisMonth } from "./ledger";
import { APP_LIMITS } from "./limits";

/** Call it under the organization's lock. */
export async function addApp(
  tx: Transaction,
  { actor, ...fields }: NewAppInput & { creatorId: string; actor: Actor },
): Promise<{ appId: string }> {
  const { organizationId, name } = fields;
  if ((await tx.app.count({ where: { organizationId } })) >= APP_LIMITS.appsPerOrganization) {
    throw new Refusal("too_many_apps", `An organization may have ${APP_LIMITS.appsPerOrganization} apps.`);
  }
  const id = randomUUID();
  await tx.app.createMany({
    data: { ...fields, id, monthlyTokens: APP_LIMITS.defaultMonthlyTokens, createdAt: new Date() },
  });
  await recordAudit(tx, { organizationId, actor, action: "app.created", detail: name });
  return { appId: id };
}

export function createApp(context: SignedIn, input: NewAppInput & Retriable): Promise<{ appId: string }> {
  const { account } = context;
  const { organizationId, name } = input;
  return changeOrganization(context, { organizationId, least: "admin" }, ({ tx }) =>
    onceFor(context, tx, ["new app", input], () =>
      addApp(tx, { organizationId, name, creatorId: account.userId, actor: account }),
    ),
  );
}

async function summaryOf(db: Transaction, { id: appId, name, monthlyTokens }: App): Promise<AppSummary> {
  const rooms = await db.hostedRoom.count({ where: { appId } });
  return { appId, name, rooms, monthlyTokens, tokensThisMonth: await tokensThisMonth(db, { appId }) };
}

export async function listApps({ services, account }: SignedIn, organizationId: string): Promise<AppSummary[]> {
  requireRole(account, organizationId, "member");
  const { prisma } = services.db;
  const apps = await prisma.app.findMany({ where: { organizationId }, orderBy: { createdAt: "asc" } });
  return Promise.all(apps.map((app) => summaryOf(prisma, app)));
}

export async function describeApp({ services, account, app }: AsApp & SignedIn): Promise<AppView> {
  const { prisma } = services.db;
  const creator = await prisma.user.findUniqueOrThrow({ where: { id: app.creatorId }, select: { name: true } });
  const own = ownModelOf(services, app);
  return {
    ...(await summaryOf(prisma, app)),
    organizationId: app.organizationId,
    chargedTo: creator.name,
    canManage: isAtLeast(requireRole(account, app.organizationId, "member"), "admin"),
    ownModel: own && {
      provider: own.provider,
      baseUrl: own.baseUrl,
      name: own.name,
      contextTokens: own.contextTokens,
      answerTokens: own.answerTokens,
      hasKey: own.apiKey !== undefined,
    },
    serverModel: services.config.model?.name ?? null,
  };
}

/** Wakes the readers of rooms that are stuck on the budget, so that they see at once whether the room can resume. */
async function announceBudget({ services, app }: AsApp): Promise<void> {
  const where = { appId: app.id, stuckReason: "token_budget" } as const;
  const stopped = await services.db.prisma.hostedVoice.findMany({
    where,
    select: { roomId: true },
    distinct: "roomId",
  });
  for (const { roomId } of stopped) {
    await reviseRoom(services, roomId, (draft) => draft.touch());
    await setImmediate();
  }
}

export async function updateApp(context: AsApp, { name, monthlyTokens }: AppSettingsInput): Promise<void> {
  const where = { id: context.app.id };
  await changeApp(context, "changed", (tx) => tx.app.updateMany({ where, data: { name, monthlyTokens } }));
  if (monthlyTokens !== context.app.monthlyTokens) await announceBudget(context);
}

/** Deletes an app and its rooms. The keys go first, so that an interrupted deletion leaves an app that cannot act. */
export async function deleteApp({ services, account, app }: AsApp & SignedIn): Promise<void> {
  const { prisma } = services.db;
  const { id: appId, organizationId, name } = app;
  await prisma.appKey.deleteMany({ where: { appId } });
  for (;;) {
    const rooms = await prisma.$transaction(async (tx) => {
      // The lock waits for any room that is being opened.
      const exists = await tx.$executeRaw`SELECT 1 FROM "App" WHERE id = ${appId}::uuid FOR UPDATE`;
      const left = await tx.hostedRoom.findMany({ where: { appId }, select: { roomId: true }, take: 100 });
      if (!exists || left.length > 0) return left;
      await tx.app.deleteMany({ where: { id: appId } });
      await recordAudit(tx, { organizationId, actor: account, action: "app.deleted", detail: name });
      return left;
    });
    if (rooms.length === 0) return;
    for (const { roomId } of rooms) {
      await eraseRoom(services, roomId, { reason: "deleted" });
      // The embedded database blocks the event loop, so requests get a turn between rooms.
      await setImmediate();
    }
  }
}
